import type { ServerState, TracedRefusal } from '../audit/audit';
import { judgeResult } from '../calls/injected-result';
import { CALL_RULES, judgeCall } from '../calls/judge';
import { evidenceOf } from '../catalogue/evidence';
import type { Digest } from '../digest';
import type { Finding, Tally } from '../findings/finding';
import { valueAt, type Json } from '../json';
import { keyOf } from '../listing/item';
import type { StoredItem } from '../listing/stored';
import { inspect } from '../rules/inspect';
import type { Scope } from '../scope/scope';
import { changeFinding, pendingChange } from '../trust/change-finding';
import { isCall, type TracedFinding, type TraceRecord } from './record';

const MOST_DISTINCT = 10_000;

/** Runs one guard's records, in order, through today's rules. Its memory does not grow with repeated calls. */
export class Replay {
  private readonly definitions = new Map<Digest, StoredItem>();
  /** By `keyOf`: the version seen last, and the last that matched the pins. */
  private readonly latest = new Map<string, StoredItem>();
  private readonly trusted = new Map<string, StoredItem>();
  private readonly unpinned = new Map<StoredItem, StoredItem | undefined>();
  private readonly onCalls = new Map<string, Finding>();
  private readonly refusals = new Map<string, TracedRefusal>();
  private readonly gaps = new Set<string>();
  /** A trace tells that its guard only observes once it has let something by. */
  private guard = { connection: '', observe: false };

  constructor(
    private readonly server: Pick<ServerState, 'id' | 'name' | 'source'>,
    private readonly scope: Scope | undefined,
  ) {}

  add(record: TraceRecord): void {
    if (record.item) return this.addDefinition(record);
    const { id } = this.server;
    const name = record.tool ?? record.method ?? '';
    if (record.result?.partial) this.gaps.add(`The guard did not judge the whole of a result of ${name}.`);
    const again = [
      ...(isCall(record) ? judgeCall(id, name, record.arguments ?? null, { scope: this.scope, isRedacted: true }) : []),
      ...(record.result ? judgeResult(id, name, record.result.text).findings : []),
    ];
    // The guard saw more than the trace holds: links, encoded secrets, and the rest of a long message.
    const recorded = (record.findings ?? []).flatMap((finding) => restored(finding, record.arguments, id, name));
    const isNew = (finding: Finding): boolean =>
      !recorded.some(({ rule, severity }) => rule === finding.rule && severity === finding.severity);
    const found = [...recorded, ...again.filter(isNew)];
    for (const finding of found) this.addFinding(finding, record);
    const isStopped = record.direction === 'to-server' && outcomeOf(record) !== 'passed';
    if (isStopped && recorded.length === 0) this.addRefusal(name, record);
    if (record.connection !== this.guard.connection) this.guard = { connection: record.connection, observe: false };
    this.guard.observe ||= record.decision === 'observed';
  }

  private addFinding(finding: Finding, record: TraceRecord): void {
    const key = JSON.stringify([finding.rule, finding.item.name, finding.message, evidenceOf(finding)]);
    const known = this.onCalls.get(key) ?? finding;
    if (this.hasRoom(this.onCalls, key))
      this.onCalls.set(key, { ...known, tallies: talliesWith(known.tallies, record) });
  }

  private addRefusal(name: string, record: TraceRecord): void {
    const key = JSON.stringify([name, record.rules]);
    const tallies = talliesWith(this.refusals.get(key)?.tallies, record);
    if (this.hasRoom(this.refusals, key)) this.refusals.set(key, { name, rules: record.rules, tallies });
  }

  private hasRoom(kept: ReadonlyMap<string, unknown>, key: string): boolean {
    const hasRoom = kept.size < MOST_DISTINCT || kept.has(key);
    if (!hasRoom)
      this.gaps.add(`Its traces hold more than the limit of ${MOST_DISTINCT} different findings or refusals.`);
    return hasRoom;
  }

  private addDefinition({ item, definitionHash: digest, rules }: TraceRecord): void {
    if (!item || !digest) return;
    const { kind, name, definition } = item;
    if (definition === undefined) return void this.gaps.add(`The ${kind} ${name} was too large to record.`);
    const stored = this.definitions.get(digest) ?? { kind, name, digest, definition };
    this.definitions.set(digest, stored);
    this.latest.set(keyOf(stored), stored);
    if (!rules.includes('rug-pull')) this.trusted.set(keyOf(stored), stored);
    else if (!this.unpinned.has(stored)) this.unpinned.set(stored, this.trusted.get(keyOf(stored)));
  }

  /** The server as it was last. What earlier versions, changes and calls showed is in `observed`. */
  state(): ServerState {
    const { id, name } = this.server;
    const current = new Set(this.latest.values());
    const findingsOn = (item: StoredItem): Finding[] => inspect([{ id, name, items: [item] }]);
    const earlier = [...this.definitions.values()].filter((item) => !current.has(item)).flatMap(findingsOn);
    const changes = [...this.unpinned].map(([item, before]) => {
      const change =
        before && before !== item ? ({ is: 'changed', item, before } as const) : ({ is: 'added', item } as const);
      return changeFinding(
        pendingChange(change, findingsOn(item), { server: id, against: 'pins', teamApproved: false }),
      );
    });
    const listing = {
      items: [...current],
      complete: [],
      gaps: [...this.gaps].map((reason) => ({ kind: 'limit' as const, reason })),
    };
    return {
      ...this.server,
      listing,
      observed: [...earlier, ...changes, ...this.onCalls.values()],
      refusals: [...this.refusals.values()],
      tracedBy: { observe: this.guard.observe },
    };
  }
}

/** The finding, on a call that holds only its evidence, within the whole argument where the trace has that. */
function restored(traced: TracedFinding, input: Json | undefined, server: string, name: string): Finding[] {
  const { severity, message, evidence } = traced;
  const rule = CALL_RULES.find(({ id }) => id === traced.rule)?.id;
  const path = traced.path.slice(0, 128).map(String);
  const argument = valueAt(input ?? null, path);
  const text = typeof argument === 'string' && argument.includes(evidence) ? argument : evidence;
  const span = { start: text.indexOf(evidence), end: text.indexOf(evidence) + evidence.length };
  const definition = path.reduceRight<Json>((inner, step) => ({ [step]: inner }), text);
  return rule ? [{ server, rule, severity, message, path, span, item: { kind: 'call', name, definition } }] : [];
}

function outcomeOf({ decision }: TraceRecord): Tally['outcome'] {
  return decision === 'refused' || decision === 'observed' ? decision : 'passed';
}

function talliesWith(tallies: readonly Tally[] = [], record: TraceRecord): Tally[] {
  const [outcome, { time }] = [outcomeOf(record), record];
  const { count = 0, first = time, last = time } = tallies.find((each) => each.outcome === outcome) ?? {};
  const tally = { outcome, count: count + 1, first: time < first ? time : first, last: time > last ? time : last };
  return [...tallies.filter((each) => each.outcome !== outcome), tally];
}
