import type { ServerAudit } from '../audit/audit';
import { findingGroupsOf, type FindingGroup } from '../catalogue/group';
import { groupBy } from '../collections';
import { plainName, plainText } from '../encode/plain';
import type { Item } from '../listing/item';
import type { Span } from '../text/span';
import { readable, type Readable } from './readable';

/** Where a group stands on a page: its passage, and the whole string around that. */
export interface Mark {
  readonly group: FindingGroup;
  readonly span: Span;
  readonly field: Span;
}

/** Text for a read-only document. Only Toolvet's own lines start with `#`, since all of a server's are indented. */
export interface Page {
  readonly text: string;
  readonly marks: readonly Mark[];
}

export interface DefinitionsPage extends Page {
  /** The offset of each definition. */
  readonly starts: ReadonlyMap<Item, number>;
}

const outlines = new WeakMap<Item, Readable>();
const serverGroups = new WeakMap<ServerAudit, readonly FindingGroup[]>();

export function groupsOfServer(server: ServerAudit): readonly FindingGroup[] {
  let groups = serverGroups.get(server);
  if (!groups) serverGroups.set(server, (groups = findingGroupsOf(server.findings)));
  return groups;
}

export function outlineOf(item: Item): Readable {
  let outline = outlines.get(item);
  if (!outline) outlines.set(item, (outline = readable(item)));
  return outline;
}

/** For an outline that starts at `offset` of its page. */
export function markOf(group: FindingGroup, outline: Readable, offset: number): Mark {
  const moved = ({ start, end }: Span): Span => ({ start: start + offset, end: end + offset });
  return { group, span: moved(outline.locate(group)), field: moved(outline.locate({ ...group, span: undefined })) };
}

/** A config entry shows its own findings, and a removed definition is in the review alone. */
function isOnPage({ item, rule, severity }: FindingGroup): boolean {
  return item.kind !== 'config' && !(rule === 'rug-pull' && severity === 'info');
}

function header({ name, source, listing }: ServerAudit): string {
  const lines = [
    `Definitions of ${plainName(name)}, from ${plainText(source, 200)}`,
    listing
      ? 'This is the server’s own text, worst first. Hover over what is underlined to see why.'
      : 'Not scanned yet.',
    ...(listing?.gaps ?? []).map(({ reason }) => `Not fully checked: ${plainText(reason)}`),
  ];
  return lines.map((line) => `# ${line}\n`).join('');
}

/** With `groupCount`, only as much of the page as places that many of the worst groups. */
export function definitionsPage(server: ServerAudit, groupCount?: number): DefinitionsPage {
  const groupsOn = groupBy(groupsOfServer(server).slice(0, groupCount).filter(isOnPage), (group) => group.item);
  const others = groupCount === undefined ? server.listing?.items : undefined;
  const marks: Mark[] = [];
  const starts = new Map<Item, number>();
  let text = header(server);
  for (const item of new Set([...groupsOn.keys(), ...(others ?? [])])) {
    const outline = outlineOf(item);
    text += '\n';
    starts.set(item, text.length);
    for (const group of groupsOn.get(item) ?? []) marks.push(markOf(group, outline, text.length));
    text += outline.text;
  }
  return { text, marks, starts };
}
