import type { ServerState } from '../audit/audit';
import { judgeResult } from '../calls/injected-result';
import { CALL_RULES, judgeCall } from '../calls/judge';
import { RULES } from '../catalogue/catalogue';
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
    const isStopped = record.decision === 'refused' || record.decision === 'observed';
    const others = isStopped && record.direction === 'to-server' ? forItsDefinition(record, id, name) : [];
    for (const finding of [...recorded, ...again.filter(isNew), ...others]) this.count(finding, record);
    if (record.connection !== this.guard.connection) this.guard = { connection: record.connection, observe: false };
    this.guard.observe ||= record.decision === 'observed';
  }

  private count(finding: Finding, { decision, time }: TraceRecord): void {
    const key = JSON.stringify([finding.rule, finding.item.name, finding.message, evidenceOf(finding)]);
    if (!this.onCalls.has(key) && this.onCalls.size >= MOST_DISTINCT)
      return void this.gaps.add(`It has more than ${MOST_DISTINCT} different findings on calls. Name fewer traces.`);
    const known = this.onCalls.get(key) ?? finding;
    const outcome = decision === 'refused' || decision === 'observed' ? decision : 'passed';
    const { count = 0, first = time, last = time } = known.tallies?.find((each) => each.outcome === outcome) ?? {};
    const tally: Tally = {
      outcome,
      count: count + 1,
      first: time < first ? time : first,
      last: time > last ? time : last,
    };
    const others = known.tallies?.filter((each) => each.outcome !== outcome) ?? [];
    this.onCalls.set(key, { ...known, tallies: [...others, tally] });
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

/** A use that was stopped for what its definition is. That has a finding of its own, so this one only informs. */
function forItsDefinition({ rules }: TraceRecord, server: string, name: string): Finding[] {
  const causes = RULES.filter((rule) => rules.includes(rule.id) && !CALL_RULES.some(({ id }) => id === rule.id));
  const message = `It is withheld for ${causes.map(({ id }) => id).join(', ')}.`;
  const item = { kind: 'call', name, definition: null } as const;
  return causes.slice(0, 1).map(({ id: rule }) => ({ server, rule, severity: 'info', message, path: [], item }));
}
