import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { markdownBlock, markdownText } from '../../core/encode/markdown';
import { plainName, plainText } from '../../core/encode/plain';
import { describeItem } from '../../core/findings/describe';
import { fingerprintOf } from '../../core/listing/item';
import type { TraceRecord } from '../../core/trace/record';
import { allowInGuard, openRefusals } from '../../guard/store/decisions';
import type { Allowance, GuardRecord, Refusal, Withheld } from '../../guard/store/record';
import { updateRecord } from '../../guard/store/store';
import { registerCommand } from '../commands';
import type { Toolvet } from '../toolvet';
import type { Row, Tag } from '../tree/row';
import type { RecentCalls } from './calls';
import { isUnguarded } from './commands';
import type { Guards } from './guards';

const MOST_WITHHELD = 100;
const MOST_REFUSALS = 10;
const ACTIONS = ['allowCall', 'revokeAllowance', 'releaseDefinition'];

/** What a row's button does. It is found by the row's identity, so a link or an agent cannot make up an argument for it. */
const actions = new WeakMap<Row, () => Promise<void>>();

function withAction(row: Row, context: string, action: () => Promise<void>): Row {
  const acting = { ...row, tags: [{ context }] };
  actions.set(acting, action);
  return acting;
}

const stopped = (): vscode.ThemeIcon =>
  new vscode.ThemeIcon('circle-slash', new vscode.ThemeColor('problemsErrorIcon.foreground'));

function when(time: string): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(vscode.env.language)
    : date.toLocaleDateString(vscode.env.language);
}

function withheldRow(
  server: ServerAudit,
  { identity, lockfile }: GuardRecord,
  { item, unpinned, fromTheStart, before, rules }: Withheld,
): Row {
  const change =
    !unpinned || (fromTheStart && rules.length > 0)
      ? []
      : [lockfile ? 'not in the lockfile' : before ? 'changed' : 'added'];
  const row: Row = {
    kind: 'withheld',
    key: item.digest,
    label: item.kind === 'tool' ? item.name : describeItem(item),
    description: [...change, ...rules].join(', '),
    icon: new vscode.ThemeIcon('eye-closed'),
    command: unpinned && server.changes.length > 0 ? 'toolvet.reviewChanges' : 'toolvet.showEvidence',
    server,
    item: server.listing?.items.find((listed) => fingerprintOf(listed) === item.digest),
  };
  if (rules.length === 0) return row;
  return withAction(row, 'releasable', async () => {
    const next = unpinned ? ' Its change needs your approval as well.' : '';
    const detail = `It is withheld for ${plainText(rules.join(', '))}. Release it only if you have read it and this is a false alarm, because your agent will read it too.${next}`;
    if (
      !(await vscode.window.showWarningMessage(
        `Release ${plainName(describeItem(item))}?`,
        { modal: true, detail },
        'Release',
      ))
    )
      return;
    await allowInGuard(
      identity,
      rules.map((rule) => ({ rule, tool: item.name, digest: item.digest })),
    );
  });
}

function refusalRow(record: GuardRecord, refusal: Refusal): Row {
  const { time, rule, tool, message } = refusal;
  const tooltip = (): vscode.MarkdownString => new vscode.MarkdownString(markdownText(message));
  const row: Row = {
    kind: 'refusal',
    key: time,
    label: tool,
    description: `${rule} · ${when(time)}`,
    icon: stopped(),
    tooltip,
  };
  const isOpen = openRefusals(record).some((open) => open.rule === rule && open.tool === tool);
  return isOpen ? withAction(row, 'allowable', () => allowInGuard(record.identity, [{ rule, tool }])) : row;
}

function allowanceRow({ identity }: GuardRecord, { rule, tool, digest }: Allowance): Row {
  const description = digest ? `${rule}, for one definition` : rule;
  const isOther = (held: Allowance): boolean => held.rule !== rule || held.tool !== tool || held.digest !== digest;
  const row: Row = {
    kind: 'allowed',
    key: `${tool} ${description}`,
    label: tool,
    description,
    icon: new vscode.ThemeIcon('unlock'),
  };
  return withAction(row, 'allowance', () =>
    updateRecord(identity, (record) => ({ ...record, allowances: record.allowances.filter(isOther) })),
  );
}

function callRow({ time, connection, id, tool = '', decision, rules, arguments: input = {} }: TraceRecord): Row {
  return {
    kind: 'call',
    key: `${connection} ${id}`,
    label: tool,
    description: [decision, ...rules, when(time)].join(' · '),
    icon: decision === 'refused' ? stopped() : new vscode.ThemeIcon(rules.length > 0 ? 'warning' : 'arrow-right'),
    tooltip: () =>
      new vscode.MarkdownString(`Arguments, redacted:\n\n${markdownBlock(plainText(JSON.stringify(input), 1000))}`),
  };
}

function section(
  label: string,
  icon: string,
  rows: readonly Row[],
  { count = rows.length, expanded = false } = {},
): Row[] {
  if (rows.length === 0) return [];
  return [
    {
      kind: 'section',
      key: label,
      label,
      description: String(count),
      icon: new vscode.ThemeIcon(icon),
      expanded,
      children: () => rows,
    },
  ];
}

function guardRows(server: ServerAudit, record: GuardRecord, calls: readonly TraceRecord[]): Row[] {
  const { withheld, refusals, allowances, observing } = record;
  const kept = withheld.slice(0, MOST_WITHHELD).map((entry) => withheldRow(server, record, entry));
  const refused = refusals
    .slice(-MOST_REFUSALS)
    .reverse()
    .map((refusal) => refusalRow(record, refusal));
  return [
    ...section(observing ? 'Would be withheld' : 'Withheld by the guard', 'shield', kept, {
      count: withheld.length,
      expanded: true,
    }),
    ...section(observing ? 'Would be refused' : 'Refused calls', 'circle-slash', refused, {
      expanded: openRefusals(record).length > 0,
    }),
    ...section(
      'Allowed by you',
      'unlock',
      allowances.map((allowance) => allowanceRow(record, allowance)),
    ),
    ...section('Recent calls', 'history', calls.map(callRow)),
  ];
}

function serverTags(server: ServerAudit, record: GuardRecord | undefined): Tag[] {
  const { guard } = server.entry ?? {};
  if (!guard) return isUnguarded(server) ? [{ context: 'unguarded' }] : [];
  if (!guard.genuine) return [{ context: 'guarded' }];
  if (guard.observe) return [{ context: 'guarded', lead: 'observed' }];
  const withheld = record?.withheld.length ?? 0;
  return [{ context: 'guarded', lead: 'guarded', words: withheld > 0 ? `${withheld} withheld` : undefined }];
}

/** Shows in the tree what is guarded, withheld, refused and allowed, and the recent calls. */
export function showGuards(toolvet: Toolvet, guards: Guards, calls: RecentCalls): void {
  toolvet.tree.contribute({
    serverRows(server): Row[] {
      const record = guards.records.get(server.id);
      return record ? guardRows(server, record, calls.of(server.id)) : [];
    },
    tags({ kind, server, item }): Tag[] {
      const record = server && guards.records.get(server.id);
      if (kind === 'server' && server) return serverTags(server, record);
      const isWithheld =
        kind === 'item' &&
        item &&
        !record?.observing &&
        record?.withheld.some((entry) => entry.item.digest === fingerprintOf(item));
      return isWithheld ? [{ context: 'kept', words: 'withheld' }] : [];
    },
  });
  for (const name of ACTIONS) {
    registerCommand(toolvet, name, async (row: Row) => {
      await actions.get(row)?.();
      await guards.reread();
    });
  }
}
