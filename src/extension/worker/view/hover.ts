import type { FindingGroup } from '../../../core/catalogue/passages';
import type { Page } from '../../../core/report/page';
import type { Region } from '../../../core/text/region';
import type { DocumentId, Worker } from '../../protocol';
import { regionIn, touches } from '../pages';
import type { Services } from '../services';
import { serversIn } from './locate';
import { groupMarkdown, serverHover } from './markdown';
import { problemsAt } from './problems';

const MOST_FINDINGS = 5;

/** The findings on the passage at `at`, or else those anywhere in the same string. */
function groupsOnPage(page: Page, at: Region): FindingGroup[] {
  const exact = page.marks.filter(({ span }) => touches(regionIn(page, span), at));
  return (exact.length > 0 ? exact : page.marks.filter(({ field }) => touches(regionIn(page, field), at))).map(
    ({ group }) => group,
  );
}

export async function hoverAt(
  { workspace, pages }: Services,
  document: DocumentId,
  at: Region,
): ReturnType<Worker['hover']> {
  await workspace.settled();
  const named = serversIn(workspace, document).find(({ region }) => touches(region, at));
  if (named) return { parts: serverHover(named.server), region: named.region };
  const page = pages.shownAt(document);
  const groups = page
    ? groupsOnPage(page, at)
    : problemsAt(workspace, document, at).flatMap(({ group }) => group ?? []);
  return { parts: [...new Set(groups)].slice(0, MOST_FINDINGS).map((group) => groupMarkdown(group, { quote: false })) };
}
