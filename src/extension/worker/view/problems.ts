import type { Audit, ServerAudit } from '../../../core/audit/audit';
import { describeGroupPlace, type FindingGroup } from '../../../core/catalogue/passages';
import { groupBy } from '../../../core/collections';
import type { ConfigFile } from '../../../core/config/entry';
import { plainName, plainText } from '../../../core/encode/plain';
import { describeItem, describePlace } from '../../../core/findings/describe';
import { counted } from '../../../core/phrases';
import { definitionsPage } from '../../../core/report/page';
import type { Region } from '../../../core/text/region';
import type { DocumentId, ProblemView } from '../../protocol';
import { regionIn, TOP, touches } from '../pages';
import type { CommandTarget } from '../tokens';
import type { Workspace } from '../workspace/workspace';
import { definitionsId, locationInFile, rulePageId } from './locate';
import { reasonOfGap } from './server-traits';
import { teamProblems } from './team-problems';

/** VS Code drops a file's diagnostics past 1,000, and the panel is of no use long before that. */
const MOST_ROWS = 900;

/** A row of the Problems panel, with what it stands for. */
export interface Problem extends CommandTarget {
  readonly view: ProblemView;
}

function configProblems(config: ConfigFile): Problem[] {
  const document = config.location.path;
  return config.problems.map(({ span, message, harmless }) => ({
    view: {
      document,
      region: regionIn(config, span),
      message: plainText(message),
      severity: harmless ? 'low' : 'medium',
    },
  }));
}

/** The worst `most` findings, one row for the rest, and the gaps. Findings on the entry itself are always shown. */
function serverProblems(workspace: Workspace, server: ServerAudit, most: number): Problem[] {
  const [page, document] = [definitionsPage(server, most), definitionsId(server)];
  const onPage = new Map(
    page.marks.toReversed().map(({ group, span }) => [group, { document, region: regionIn(page, span) }]),
  );
  const home = locationInFile(workspace, server) ?? { document, region: TOP };
  const name = plainName(server.name);
  const problemOf = (group: FindingGroup): Problem => {
    const { rule, rules, severity, message, item, items } = group;
    const [inFile, evidence] = [locationInFile(workspace, server, group), onPage.get(group)];
    const place =
      item.kind === 'config'
        ? ''
        : `, ${plainText(items.length > 1 ? describeGroupPlace(group) : describeItem(item), 200)}`;
    const also = rules.length > 1 ? ` Also: ${rules.slice(1).join(', ')}.` : '';
    const view = {
      ...(inFile ?? evidence ?? home),
      message: `${name}${place}: ${plainText(message)}${also}`,
      severity,
      rule: { id: rule, page: rulePageId(rule) },
      evidence: inFile && evidence && { ...evidence, message: `Evidence: ${plainText(describePlace(group), 200)}` },
    };
    return { view, server, group };
  };
  const byShown = groupBy(server.groups.entries(), ([index, { item }]) => index < most || item.kind === 'config');
  const [[, firstOfRest] = [], ...rest] = byShown.get(false) ?? [];
  return [
    ...(byShown.get(true) ?? []).map(([, group]) => problemOf(group)),
    ...(firstOfRest
      ? [
          {
            view: {
              ...home,
              message: `${name}: ${counted(rest.length + 1, 'more finding')} in the Toolvet view.`,
              severity: firstOfRest.severity,
            },
          },
        ]
      : []),
    ...(server.listing?.gaps ?? []).map((gap): Problem => ({
      view: {
        ...home,
        message: `${name} was not fully checked. ${plainText(reasonOfGap(gap, server))}`,
        severity: 'medium',
      },
      gap: { ...gap, server: server.name, source: server.source },
      server,
    })),
  ];
}

const known = new WeakMap<Audit, readonly Problem[]>();

export function problemsOf(workspace: Workspace): readonly Problem[] {
  const { audit, configs, teams } = workspace;
  let problems = known.get(audit);
  if (!problems) {
    const flagged = audit.servers.filter(({ groups, listing }) => groups.length > 0 || listing?.gaps.length);
    const total = flagged.reduce((sum, { groups }) => sum + groups.length, 0);
    const most = total <= MOST_ROWS ? total : Math.ceil(MOST_ROWS / flagged.length);
    problems = [
      ...[...configs.files.values()].flatMap(configProblems),
      ...flagged.flatMap((server) => serverProblems(workspace, server, most)),
      ...teams.all.flatMap((team) => teamProblems(team, audit, teams.organisation)).map((view) => ({ view })),
    ];
    known.set(audit, problems);
  }
  return problems;
}

export function problemsAt(workspace: Workspace, document: DocumentId, at: Region): Problem[] {
  return problemsOf(workspace).filter(({ view }) => view.document === document && touches(view.region, at));
}
