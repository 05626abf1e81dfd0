import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import type { FindingGroup } from '../../core/catalogue/group';
import type { ConfigFile } from '../../core/config/entry';
import { plainName, plainText } from '../../core/encode/plain';
import { describeItem, describePlace } from '../../core/findings/describe';
import type { Severity } from '../../core/findings/severity';
import { counted } from '../../core/phrases';
import { definitionsPage, groupsOfServer } from '../../core/report/page';
import { definitionsUri } from '../documents/definitions';
import { ruleUri } from '../documents/rules';
import type { Workspace } from '../model/workspace';
import { rangeIn } from '../ranges';
import { entryLocation, locationIn, storyLocation } from './locate';

/** A row of the Problems panel, with what it stands for. */
export interface Problem {
  readonly uri: vscode.Uri;
  readonly diagnostic: vscode.Diagnostic;
  readonly server?: ServerAudit;
  readonly story?: FindingGroup;
}

const { Error, Warning, Information, Hint } = vscode.DiagnosticSeverity;
const LEVELS: Readonly<Record<Severity, vscode.DiagnosticSeverity>> = {
  critical: Error,
  high: Error,
  medium: Warning,
  low: Information,
  info: Hint,
};

export function diagnosticAt(
  range: vscode.Range,
  message: string,
  level: vscode.DiagnosticSeverity,
): vscode.Diagnostic {
  return Object.assign(new vscode.Diagnostic(range, message, level), { source: 'Toolvet' });
}

function problemAt({ uri, range }: vscode.Location, message: string, level: vscode.DiagnosticSeverity): Problem {
  return { uri, diagnostic: diagnosticAt(range, message, level) };
}

function storyProblem(
  server: ServerAudit,
  story: FindingGroup,
  location: vscode.Location,
  evidence?: vscode.Location,
): Problem {
  const subject =
    plainName(server.name) + (story.item.kind === 'config' ? '' : `, ${plainName(describeItem(story.item))}`);
  const also = story.rules.length > 1 ? ` Also: ${story.rules.slice(1).join(', ')}.` : '';
  const problem = problemAt(location, `${subject}: ${plainText(story.message)}${also}`, LEVELS[story.severity]);
  problem.diagnostic.code = { value: story.rule, target: ruleUri(story.rule) };
  if (evidence && evidence !== location) {
    problem.diagnostic.relatedInformation = [
      new vscode.DiagnosticRelatedInformation(evidence, `Evidence: ${plainText(describePlace(story), 200)}`),
    ];
  }
  return { ...problem, server, story };
}

export function configProblems(config: ConfigFile): Problem[] {
  return config.problems.map(({ span, message, harmless }) =>
    problemAt(locationIn(config, span), plainText(message), harmless ? Information : Warning),
  );
}

/** The worst `most` stories, one row for the rest, and the gaps. Findings on the entry itself are always shown. */
export function serverProblems(workspace: Workspace, server: ServerAudit, most: number): Problem[] {
  const stories = groupsOfServer(server);
  const page = definitionsPage(server, most);
  const pageUri = definitionsUri(server);
  const evidence = new Map(
    page.marks.map(({ group: story, span }) => [story, new vscode.Location(pageUri, rangeIn(page, span))]),
  );
  const home = entryLocation(workspace, server) ?? new vscode.Location(pageUri, new vscode.Position(0, 0));
  const name = plainName(server.name);

  const isShown = (story: FindingGroup, index: number): boolean => index < most || story.item.kind === 'config';
  const problems = stories
    .filter(isShown)
    .map((story) =>
      storyProblem(
        server,
        story,
        storyLocation(workspace, server, story) ?? evidence.get(story) ?? home,
        evidence.get(story),
      ),
    );
  const rest = stories.filter((story, index) => !isShown(story, index));
  if (rest[0]) {
    problems.push(
      problemAt(
        home,
        `${name}: ${counted(rest.length, 'more finding')} in the Toolvet view.`,
        LEVELS[rest[0].severity],
      ),
    );
  }
  for (const { reason } of server.listing?.gaps ?? []) {
    problems.push(problemAt(home, `${name} was not fully checked. ${plainText(reason)}`, Warning));
  }
  return problems;
}
