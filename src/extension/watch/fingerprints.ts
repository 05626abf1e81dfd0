import { randomUUID } from 'node:crypto';
import type { ServerId } from '../../core/findings/finding';
import type { Item } from '../../core/listing/item';
import { storedItem } from '../../core/listing/stored';
import type { Pin } from '../../core/pins/pins';
import type { Group, KnownGroup } from '../../core/watch/groups';
import type { Toolvet } from '../toolvet';

const GROUPS = 'watch-groups';
const ID_START = 'editor:';

export function isWatched(server: ServerId): boolean {
  return server.startsWith(ID_START);
}

/** The watch's own pins. Each group has a record, as a server has, so that its changes are reviewed like any other. */
export class Fingerprints {
  /** By each group's id. */
  private readonly prefixes: Map<ServerId, string>;
  private isSaved = true;

  constructor(private readonly toolvet: Toolvet) {
    this.prefixes = new Map(toolvet.context.workspaceState.get<[ServerId, string][]>(GROUPS));
  }

  /** Throws for a record that cannot be read, which must not pass for a first sight. */
  async known(present: ReadonlySet<ServerId>): Promise<KnownGroup[]> {
    const groups: KnownGroup[] = [];
    for (const [key, prefix] of this.prefixes) {
      const { pins } = await this.toolvet.workspace.recordOf(key);
      if (pins) groups.push({ key, prefix, pins: pins.items, isPresent: present.has(key) });
    }
    return groups;
  }

  /** Pins a new group as seen, or moves a known one's pins to `settled`. Returns the group's id. */
  keep(
    { prefix, items, known }: Group,
    settled: readonly Item[],
  ): { id: ServerId; written: Promise<void> | undefined } {
    const id = known?.key ?? ID_START + randomUUID();
    this.isSaved &&= this.prefixes.get(id) === prefix;
    this.prefixes.set(id, prefix);
    const fresh: Pin[] = (known ? settled : [...items.values()]).map(storedItem);
    const names = new Set(fresh.map(({ name }) => name));
    if (fresh.length === 0) return { id, written: undefined };
    const written = this.toolvet.workspace.updateRecord(id, (record) => {
      const kept = record.pins?.items.filter(({ name }) => !names.has(name)) ?? [];
      return { ...record, pins: { kinds: ['tool'], items: [...kept, ...fresh] } };
    });
    return { id, written };
  }

  async save(): Promise<void> {
    if (this.isSaved) return;
    this.isSaved = true;
    await this.toolvet.context.workspaceState.update(GROUPS, [...this.prefixes]);
  }
}
