import type { ServerAudit } from '../../../core/audit/audit';
import { allowanceFor, allowanceKey, reachOfAllowance, type Allowance } from '../../../core/calls/allowance';
import { compareText, groupBy } from '../../../core/collections';
import { markdownBlock, markdownText } from '../../../core/encode/markdown';
import { plainName, plainText } from '../../../core/encode/plain';
import type { TraceRecord } from '../../../core/trace/record';
import type { PastChange, Refusal } from '../../../core/trust/record';
import { outcomeOf, refusalKey } from '../../../core/trust/refusals';
import { recentCalls } from '../../../guard/trace/read';
import { guardIdentityOf } from '../../../host/trust/identity';
import type { Row } from '../row';
import { ICONS, openCalls } from './icons';
import { capped, labelOfItem } from './item-rows';
import { paragraphs } from './markdown';

const MOST_CALLS = 10;

function when(time: string, language: string): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(language)
    : date.toLocaleString(language);
}

function section(kind: string, label: string, icon: string, rows: readonly Row[], expanded = false): Row[] {
  const row = { kind, key: kind, label, description: String(rows.length), icon: { id: icon }, expanded };
  return rows.length > 0 ? [{ ...row, children: () => rows }] : [];
}

/** A sidebar has room for few words a row, so the tool, the times and the reason each get their own. */
function refusalRow(server: ServerAudit, refusal: Refusal, language: string): Row {
  const { rule, tool, subject, message, count, first, last, allowable, dismissed } = refusal;
  const [from, to] = [when(first, language), when(last, language)];
  const times = count > 1 ? `${count} times, from ${from} to ${to}` : to;
  const isAllowed = allowanceFor(server.record?.allowances ?? [], refusal) !== undefined;
  const fact = (key: string, icon: string, label: string, description?: string): Row => ({
    kind: 'fact',
    key,
    label,
    description,
    icon: { id: icon },
  });
  return {
    kind: 'refusal',
    key: refusalKey(refusal),
    label: subject ?? plainName(tool),
    description: [
      count > 1 ? `${count} times` : to,
      isAllowed ? 'now allowed' : outcomeOf(refusal),
      subject && plainName(tool),
    ]
      .filter(Boolean)
      .join(' · '),
    icon: isAllowed ? ICONS.allowed : dismissed ? { id: ICONS.stopped.id } : ICONS.stopped,
    tags: [allowable && !isAllowed && 'allowable', !dismissed && !isAllowed && 'open'],
    tooltip: () => paragraphs(markdownText(`${plainName(tool)} · ${rule} · ${times}`), markdownText(message)),
    children: () => [
      fact('tool', 'tools', plainName(tool), rule),
      fact('why', 'info', message),
      ...(count > 1 ? [fact('first', 'history', from, 'first')] : []),
      fact('last', 'history', to, count > 1 ? 'last' : undefined),
    ],
    server,
    refusal,
  };
}

function allowanceRows(server: ServerAudit, all: readonly Allowance[]): Row[] {
  // The release of one definition is one decision, however many rules it lifts.
  return [...groupBy(all, (allowance) => allowance.digest ?? allowanceKey(allowance))].flatMap(([key, allowances]) => {
    const [first] = allowances;
    const rules = allowances.map(({ rule }) => rule).join(', ');
    return first
      ? {
          kind: 'allowed',
          key,
          label: first.subject === undefined ? plainName(first.tool) : reachOfAllowance(first),
          description: `${first.subject === undefined ? reachOfAllowance(first) : plainName(first.tool)} · ${rules}`,
          icon: ICONS.allowed,
          tags: ['allowance'],
          server,
          allowances,
        }
      : [];
  });
}

function pastRow(server: ServerAudit, past: PastChange, language: string): Row {
  const { time, outcome, is, item } = past;
  const description = `${is}, then ${outcome === 'gone' ? 'taken back' : 'approved'} · ${when(time, language)}`;
  return {
    kind: 'past',
    key: time + item.digest,
    label: labelOfItem(item),
    description,
    icon: { id: 'history' },
    command: 'showPast',
    server,
    past,
  };
}

function callRow(
  { time, connection, id, tool = '', decision, rules, arguments: input = {} }: TraceRecord,
  language: string,
): Row {
  return {
    kind: 'call',
    key: `${connection} ${id}`,
    label: tool,
    description: [decision, ...rules, when(time, language)].join(' · '),
    icon: decision === 'refused' ? ICONS.stopped : { id: rules.length > 0 ? 'warning' : 'arrow-right' },
    tooltip: () => paragraphs('Arguments, redacted:', markdownBlock(plainText(JSON.stringify(input), 1000))),
  };
}

/** Traces are read only when this row is open. */
function recentCallsRow({ entry, record }: ServerAudit, language: string): Row[] {
  const identity = entry?.guard?.genuine && guardIdentityOf(entry);
  if (!identity || !record?.guard) return [];
  const children = async (): Promise<Row[]> => {
    const calls = (await recentCalls(identity, MOST_CALLS)).map((call) => callRow(call, language));
    return calls.length > 0 ? calls : [{ kind: 'fact', key: 'none', label: 'None yet', icon: { id: 'dash' } }];
  };
  return [{ kind: 'calls', key: 'calls', label: 'Recent calls', icon: { id: 'history' }, children }];
}

/** What was stopped, what was allowed, and what has changed before. */
export function recordRows(server: ServerAudit, language: string): { readonly before: Row[]; readonly after: Row[] } {
  const { refusals = [], allowances = [], history = [], guard } = server.record ?? {};
  const stopped = refusals.toReversed().map((refusal) => refusalRow(server, refusal, language));
  const label = guard?.observe ? 'Calls that would be stopped' : 'Stopped calls';
  const earlier = capped(
    server,
    history.toSorted(
      (a, b) => Number(b.outcome === 'gone') - Number(a.outcome === 'gone') || compareText(b.time, a.time),
    ),
    (past) => pastRow(server, past, language),
  );
  return {
    before: section('refusals', label, 'circle-slash', stopped, openCalls(server).length > 0),
    after: [
      ...section('allowances', 'Allowed by you', 'unlock', allowanceRows(server, allowances)),
      ...section('history', 'Earlier changes', 'history', earlier),
      ...recentCallsRow(server, language),
    ],
  };
}
