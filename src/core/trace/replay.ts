import type { ServerState } from '../audit/audit';
import { judgeResult } from '../calls/injected-result';
import { CALL_RULES, judgeCall } from '../calls/judge';
import type { Digest } from '../digest';
import type { Finding } from '../findings/finding';
import { pointerOf, type Json } from '../json';
import { keyOf } from '../listing/item';
import type { StoredItem } from '../listing/stored';
import { inspect } from '../rules/inspect';
import type { Scope } from '../scope/scope';
import { changeFinding, pendingChange } from '../trust/change-finding';
import { isCall, type TracedFinding, type TraceRecord } from './record';

/** Runs one guard's records, in order, through today's rules. Its memory does not grow with repeated calls. */
export class Replay {
  private readonly definitions = new Map<Digest, StoredItem>();
  /** By `keyOf`: the version seen last, and the last that matched the pins. */
  private readonly latest = new Map<string, StoredItem>();
  private readonly trusted = new Map<string, StoredItem>();
  private readonly unpinned = new Map<StoredItem, StoredItem | undefined>();
  private readonly onCalls = new Map<string, Finding>();
  private readonly gaps = new Set<string>();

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
    const recorded = (record.findings ?? []).flatMap((finding) => restored(finding, id, name));
    const isNew = (finding: Finding): boolean =>
      !recorded.some(({ rule, severity }) => rule === finding.rule && severity === finding.severity);
    for (const finding of [...recorded, ...again.filter(isNew)]) {
      const key = JSON.stringify([finding.rule, name, pointerOf(finding.path), finding.message]);
      if (!this.onCalls.has(key)) this.onCalls.set(key, finding);
    }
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
    return { ...this.server, listing, observed: [...earlier, ...changes, ...this.onCalls.values()] };
  }
}

/** The finding, on a call that holds only its evidence. */
function restored(
  { rule: ruleId, severity, message, path, evidence }: TracedFinding,
  server: string,
  name: string,
): Finding[] {
  const rule = CALL_RULES.find(({ id }) => id === ruleId)?.id;
  const steps = path.slice(0, 128).map(String);
  const definition = steps.reduceRight<Json>((inner, step) => ({ [step]: inner }), evidence);
  return rule ? [{ server, rule, severity, message, path: steps, item: { kind: 'call', name, definition } }] : [];
}
