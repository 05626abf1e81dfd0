import { addressesIn } from '../calls/addresses';
import { callOf } from '../calls/call';
import { toolNamed } from '../calls/tool-use';
import type { Digest } from '../digest';
import { keyOf, type Item } from '../listing/item';
import { parseAddress } from '../scope/address';
import { isCall, type TraceRecord } from '../trace/record';

/** The most hosts, and the most paths, that are kept for one server. */
const MOST_REACHED = 100;

export interface Occurrences {
  /** ISO 8601. */
  readonly firstSeen: string;
  readonly lastSeen: string;
  /** The calls that reached the server, and those that the guard refused. */
  readonly calls: number;
  readonly refused: number;
}

function seenAgain(sighting: Occurrences | undefined, record: TraceRecord): Occurrences {
  const { firstSeen = record.time, lastSeen = record.time, calls = 0, refused = 0 } = sighting ?? {};
  const isRefused = record.decision === 'refused';
  return {
    firstSeen: record.time < firstSeen ? record.time : firstSeen,
    lastSeen: record.time > lastSeen ? record.time : lastSeen,
    calls: calls + Number(isCall(record) && !isRefused),
    refused: refused + Number(isCall(record) && isRefused),
  };
}

/** What the traces show of one server. */
export class Usage {
  overall?: Occurrences;
  readonly byTool = new Map<string, Occurrences>();
  /** The definitions that the traces hold, by `keyOf`: the last of each. */
  readonly items = new Map<string, Item & { readonly digest: Digest }>();
  readonly hosts = new Set<string>();
  readonly paths = new Set<string>();

  add(record: TraceRecord): void {
    const { item, definitionHash: digest } = record;
    const tool = item?.kind === 'tool' ? item.name : isCall(record) ? record.tool : undefined;
    this.overall = seenAgain(this.overall, record);
    if (tool !== undefined) this.byTool.set(tool, seenAgain(this.byTool.get(tool), record));
    if (item && digest) this.items.set(keyOf(item), { definition: null, ...item, digest });
    if (isCall(record) && record.decision !== 'refused') this.addReach(record);
  }

  private addReach(record: TraceRecord): void {
    const keep = (reached: Set<string>, value?: string): unknown =>
      value && reached.size < MOST_REACHED && reached.add(value);
    const { args, scripts, files } = callOf(toolNamed(record.tool ?? ''), record.arguments ?? null);
    for (const argument of args)
      for (const { address, isDoubtful } of addressesIn(argument.field.text, argument.key, scripts.includes(argument)))
        keep(this.hosts, isDoubtful ? undefined : parseAddress(address)?.host);
    for (const { path, as, isPath } of files)
      if (as === 'value' ? isPath : as === 'operand' && /[/\\]/.test(path)) keep(this.paths, path);
  }
}
