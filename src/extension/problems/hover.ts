import * as vscode from 'vscode';
import type { FindingGroup } from '../../core/catalogue/group';
import type { Page } from '../../core/report/page';
import type { Span } from '../../core/text/span';
import { serverHover, storyMarkdown } from '../markdown';
import type { Toolvet } from '../toolvet';
import { serversIn } from './locate';

const MOST_STORIES = 5;

/** The stories on the passage at `offset`, or else those anywhere in the same string. */
function storiesOnPage({ marks }: Page, offset: number): FindingGroup[] {
  const holds = ({ start, end }: Span): boolean => start <= offset && offset <= end;
  const exact = marks.filter(({ span }) => holds(span));
  return (exact.length > 0 ? exact : marks.filter(({ field }) => holds(field))).map(({ group }) => group);
}

async function hoverAt(
  { workspace, pages, problems }: Toolvet,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.Hover | undefined> {
  const named = (await serversIn(workspace, document)).find(({ range }) => range.contains(position));
  if (named) return new vscode.Hover(await serverHover(named.server), named.range);
  const page = pages.pageOf(document);
  const stories = page
    ? storiesOnPage(page, document.offsetAt(position))
    : (await problems.at(document, new vscode.Range(position, position))).flatMap(({ story }) => story ?? []);
  if (stories.length === 0) return undefined;
  return new vscode.Hover(
    await Promise.all(stories.slice(0, MOST_STORIES).map((story) => storyMarkdown(story, { quote: false }))),
  );
}

export function registerHovers(toolvet: Toolvet): void {
  const provider: vscode.HoverProvider = { provideHover: (document, position) => hoverAt(toolvet, document, position) };
  toolvet.context.subscriptions.push(vscode.languages.registerHoverProvider('*', provider));
}
