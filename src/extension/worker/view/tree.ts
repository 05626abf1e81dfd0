import { strayGaps, type Audit, type ServerAudit } from '../../../core/audit/audit';
import { earlierLabelsOf, issueLabelOf } from '../../../core/audit/finding-identity';
import { labelText } from '../../../core/encode/label';
import { markdownText } from '../../../core/encode/markdown';
import { counted } from '../../../core/phrases';
import type { Refusal } from '../../../core/trust/record';
import { refusalKey } from '../../../core/trust/refusals';
import { readIssueKeys } from '../../../host/jira/record';
import { checkedProject } from '../../../host/jira/site';
import type { RowView } from '../../protocol';
import type { Row } from '../row';
import type { Services } from '../services';
import type { Workspace } from '../workspace/workspace';
import { ICONS, needsAttention, openCalls } from './icons';
import type { IssueKeys } from './item-rows';
import { ledgerRoots } from './ledger-rows';
import { gapRow, serverRow } from './server-rows';

/** With more servers to look at than this, they start collapsed. */
const MOST_EXPANDED = 5;
/** So does a server with more findings than this, which would hide the others. */
const MOST_EXPANDED_FINDINGS = 10;
const MOST_GAPS = 200;

function exceptionsRow(source: string, count: number): Row {
  const description = `${counted(count, 'exception')} not accepted`;
  return {
    kind: 'exceptions',
    key: source,
    label: source,
    description,
    icon: { id: 'law' },
    command: 'acceptExceptions',
  };
}

function excludedRows({ excluded = [] }: Audit): Row[] {
  const children = (): Row[] =>
    excluded.slice(0, MOST_GAPS).map((source) => ({ kind: 'file', key: source, label: source, icon: { id: 'json' } }));
  const label = `${counted(excluded.length, 'config')} not checked`;
  return excluded.length > 0
    ? [
        {
          kind: 'excluded',
          key: 'excluded',
          label,
          description: 'excluded by the policy',
          icon: ICONS.ignored,
          children,
        },
      ]
    : [];
}

/** An issue key is a courtesy, so a record of them that cannot be read costs only that. */
function issueKeysFor(workspace: Workspace): IssueKeys {
  const { site, project } = workspace.window.settings.jira;
  try {
    const keyOf = site && project ? readIssueKeys(checkedProject({ site, project })) : undefined;
    return (server, group) =>
      keyOf
        ? [
            ...new Set(
              [issueLabelOf(server, group), ...earlierLabelsOf(server, group)].flatMap((label) => keyOf(label) ?? []),
            ),
          ]
        : [];
  } catch (error) {
    workspace.logError(error);
    return () => [];
  }
}

async function roots(workspace: Workspace): Promise<Row[]> {
  const audit = await workspace.settled();
  const showsSource = audit.servers.some(({ source }) => source !== audit.servers[0]?.source);
  const flagged = audit.servers.filter(needsAttention);
  const opens = (server: ServerAudit): boolean =>
    flagged.includes(server) &&
    (openCalls(server).length > 0 ||
      flagged.length === 1 ||
      (flagged.length <= MOST_EXPANDED && server.groups.length <= MOST_EXPANDED_FINDINGS));
  const isOff = (server: ServerAudit): boolean => server.entry?.disabled === true && !flagged.includes(server);
  const issueKeys = issueKeysFor(workspace);
  return [
    ...strayGaps(audit)
      .slice(0, MOST_GAPS)
      .map((gap) => gapRow(gap)),
    ...audit.servers
      .toSorted((a, b) => Number(isOff(a)) - Number(isOff(b)))
      .map((server) => serverRow(server, workspace, { showsSource, issueKeys, expanded: opens(server) })),
    ...workspace.teams.all.flatMap(({ policyPath, unaccepted }) =>
      unaccepted.length > 0 ? exceptionsRow(workspace.sourceOf(policyPath), unaccepted.length) : [],
    ),
    ...excludedRows(audit),
    ...(await ledgerRoots()),
  ];
}

/** The rows under `parent`, or at the top: server, definition and finding, worst first. */
export async function rowsUnder({ workspace, tokens, openings }: Services, parent?: string): Promise<RowView[]> {
  const rows = parent === undefined ? await roots(workspace) : ((await tokens.get(parent)?.children?.()) ?? []);
  const repeats = new Map<string, number>();
  return rows.map((row) => {
    repeats.set(row.key, (repeats.get(row.key) ?? 0) + 1);
    const place = JSON.stringify([parent, row.key, repeats.get(row.key)]);
    const [label, description] = [labelText(row.label, 300), labelText(row.description ?? '', 300)];
    return {
      token: tokens.issue([place, openings.timesOpened(place, row.expanded)], row),
      label,
      description,
      spoken: [row.spoken, label, description.replaceAll(' ·', ',')].filter(Boolean).join(', '),
      icon: row.icon,
      context: [row.kind, ...(row.tags ?? [])].filter(Boolean).join(' '),
      state: row.children ? (row.expanded ? 'expanded' : 'collapsed') : 'leaf',
      command: row.command && `toolvet.${row.command}`,
    };
  });
}

/** Opens the tree at a server, or at one of its stopped calls. */
export async function reveal(services: Services, { id }: ServerAudit, refusal?: Refusal): Promise<void> {
  const under = async (
    parent: RowView | undefined,
    fits: (row: Partial<Row>) => boolean,
  ): Promise<RowView | undefined> => {
    const row = (await rowsUnder(services, parent?.token)).find(({ token }) => fits(services.tokens.get(token) ?? {}));
    return row && { ...row, parent };
  };
  await services.showTree();
  const server = await under(undefined, (row) => row.server?.id === id);
  const calls = server && refusal && (await under(server, ({ kind }) => kind === 'refusals'));
  const call =
    calls &&
    (await under(calls, (row) => row.refusal !== undefined && refusalKey(row.refusal) === refusalKey(refusal)));
  if (server) await services.editor.reveal(call ?? server);
}

export function tooltipOf({ tokens }: Services, token: string): string | undefined {
  const row = tokens.get(token);
  return row && (row.tooltip?.() ?? markdownText([row.label, row.description].filter(Boolean).join(': ')));
}
