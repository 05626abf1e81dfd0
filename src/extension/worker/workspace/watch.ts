import { homedir } from 'node:os';
import { contextOf, type Audit, type ServerState } from '../../../core/audit/audit';
import { secretsIn } from '../../../core/config/secrets';
import { messageOf } from '../../../core/errors';
import type { ServerId } from '../../../core/findings/finding';
import { OVER_LIMIT } from '../../../core/limits';
import { fingerprintOf, type Item } from '../../../core/listing/item';
import { PinIndex } from '../../../core/trust/compare';
import { observe } from '../../../core/trust/observe';
import { recordKeyOf } from '../../../core/trust/record';
import { heldSightingOf } from '../../../core/trust/sighting';
import { realPath } from '../../../host/paths';
import { changeRecord, now } from '../../../host/trust/actions';
import { unconfiguredState } from '../../../host/trust/servers';
import type { EditorTool, Worker } from '../../protocol';
import { attribute, type HeldTools } from './attribution';
import { SerialTask } from './serial-task';
import { storedPasswords } from './stored-inputs';
import type { Workspace } from './workspace';

export const EDITOR_SOURCE = 'VS Code’s tool list';

/** Puts the MCP tools that VS Code itself holds on their servers' records. It starts nothing. */
export class Watch {
  /** The server and the definition behind each of VS Code's tool ids. */
  held: ReadonlyMap<string, { readonly server: ServerId; readonly item: Item }> = new Map();
  private tools: readonly EditorTool[] = [];
  private arriving: EditorTool[] = [];
  private isCached = true;
  /** What was last put on each server's record. */
  private readonly told = new Map<ServerId, string>();
  private entries = '';
  private readonly task: SerialTask;

  constructor(private readonly workspace: Workspace) {
    this.task = new SerialTask(
      () => this.update(),
      (error) => workspace.logError(error),
    );
    workspace.onChange(() => {
      // A tool may belong to an entry that has only just been saved, or to a record that was forgotten.
      const entries = workspace.audit.servers
        .flatMap(({ entry, record }) => (entry ? [entry.id, !record?.baseline.seen.length] : []))
        .join();
      if (this.tools.length > 0 && entries !== this.entries && workspace.unsaved.size === 0) void this.task.run();
      if (workspace.unsaved.size === 0) this.entries = entries;
    });
  }

  take(part: readonly EditorTool[], { isFirst, isLast, isCached }: Parameters<Worker['toolsChanged']>[1]): void {
    this.arriving = isFirst ? [...part] : this.arriving.concat(part);
    if (!isLast) return;
    [this.tools, this.isCached] = [this.arriving, isCached];
    void this.task.run();
  }

  /** Resolves once the audit shows the tools that VS Code holds at this moment. */
  async settled(): Promise<Audit> {
    await this.workspace.editor.sendTools();
    await this.task.latest;
    return this.workspace.settled();
  }

  private unconfigured(label: string, number: number): ServerState {
    const { folders, workspaceFile } = this.workspace.window;
    const folder = realPath(folders[0]?.path ?? homedir());
    const key = recordKeyOf(['editor', workspaceFile ?? folder, label, number]);
    return unconfiguredState({ key, server: { name: label, folder }, aliases: [] }, EDITOR_SOURCE);
  }

  private async update(): Promise<void> {
    const { workspace } = this;
    const groups = attribute(this.tools, (await workspace.settled()).servers, workspace.window);
    const numbers = new Map<string, number>();
    const owned = groups.map((group) => {
      numbers.set(group.label, (numbers.get(group.label) ?? 0) + Number(!group.owner));
      return { group, server: group.owner ?? this.unconfigured(group.label, numbers.get(group.label) ?? 0) };
    });
    const present = new Set(owned.map(({ server }) => server.id));
    const failures = this.tools.some(({ inputSchema }) => inputSchema === 'too deep')
      ? [`A tool’s schema is ${OVER_LIMIT.nesting}.`]
      : [];
    const gone = workspace.audit.servers.filter(({ id }) => this.told.has(id) && !present.has(id));
    for (const { group, server } of [...owned, ...gone.map((each) => ({ group: undefined, server: each }))]) {
      await this.record(server, group).catch((error: unknown) => failures.push(messageOf(error)));
      if (!server.entry && group) workspace.others.set(server.id, server);
      else workspace.others.delete(server.id);
    }
    if (failures[0] === undefined) workspace.failures.delete(EDITOR_SOURCE);
    else workspace.failures.set(EDITOR_SOURCE, failures[0]);
    await workspace.refresh();
    this.held = new Map(
      owned.flatMap(({ group, server }) =>
        [...group.items].map(([id, item]) => [id, { server: server.id, item }] as const),
      ),
    );
  }

  private async record(found: ServerState, group: HeldTools | undefined): Promise<void> {
    const { workspace } = this;
    const items = [...(group?.items.values() ?? [])];
    const summary = items.map(fingerprintOf).join();
    if (this.told.get(found.id) === summary && workspace.server(found.id)?.record?.baseline.seen.length) return;
    const server = found.entry ? found : await workspace.recall(found);
    if (group && !this.told.has(found.id)) await workspace.copies.takeVersion1Group(server, group.prefix);
    const context = contextOf(server);
    const time = now();
    const { entry } = server;
    const known = entry
      ? [...secretsIn(entry).map(({ text }) => text), ...(await storedPasswords(workspace.editor, entry))]
      : [];
    await changeRecord(server, (record) => {
      const whole = new PinIndex(
        [...(record.listed?.items ?? []), ...record.baseline.pins].filter(({ unredacted }) => unredacted),
        context.mask,
      );
      const sightings = items.map((item) =>
        heldSightingOf(item, this.isCached ? '' : time, whole, context.mask, known),
      );
      const complete = items.length > 0 ? (['tool'] as const) : [];
      return observe(record, { source: 'editor', time, items: sightings, complete, gaps: [] }, context);
    });
    if (group) this.told.set(found.id, summary);
    else this.told.delete(found.id);
  }
}
