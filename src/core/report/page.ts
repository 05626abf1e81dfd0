import type { ServerAudit } from '../audit/audit';
import { groupBy } from '../collections';
import { plainName, plainText } from '../encode/plain';
import { storiesOf, type Story } from '../findings/story';
import type { Item } from '../listing/item';
import { readable, type Readable } from '../listing/readable';
import type { Steps } from '../steps';
import type { Span } from '../text/span';

/** Where a story stands on a page: its passage, and the whole string around that. */
export interface Mark {
  readonly story: Story;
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
const toldStories = new WeakMap<ServerAudit, readonly Story[]>();

export function storiesOfServer(server: ServerAudit): readonly Story[] {
  let stories = toldStories.get(server);
  if (!stories) toldStories.set(server, (stories = storiesOf(server.findings)));
  return stories;
}

export function outlineOf(item: Item): Readable {
  let outline = outlines.get(item);
  if (!outline) outlines.set(item, (outline = readable(item)));
  return outline;
}

/** For an outline that starts at `offset` of its page. */
export function markOf(story: Story, outline: Readable, offset: number): Mark {
  const moved = ({ start, end }: Span): Span => ({ start: start + offset, end: end + offset });
  return { story, span: moved(outline.locate(story)), field: moved(outline.locate({ ...story, span: undefined })) };
}

/** A config entry shows its own findings, and a removed definition is in the review alone. */
function isOnPage({ item, rule, severity }: Story): boolean {
  return item.kind !== 'config' && !(rule === 'rug-pull' && severity === 'info');
}

function header({ name, source, listing }: ServerAudit): string {
  const lines = [
    `Definitions of ${plainName(name)}, from ${plainText(source, 200)}`,
    listing
      ? 'This is the server’s own text, worst first. Hover over what is underlined to see why.'
      : 'Not scanned yet.',
    ...(listing?.gaps ?? []).map((reason) => `Not fully checked: ${plainText(reason)}`),
  ];
  return lines.map((line) => `# ${line}\n`).join('');
}

/** With `storyCount`, only as much of the page as places that many of the worst stories. */
export function* definitionsPage(server: ServerAudit, storyCount?: number): Steps<DefinitionsPage> {
  const storiesOn = groupBy(storiesOfServer(server).slice(0, storyCount).filter(isOnPage), (story) => story.item);
  const others = storyCount === undefined ? server.listing?.items : undefined;
  const marks: Mark[] = [];
  const starts = new Map<Item, number>();
  let text = header(server);
  for (const item of new Set([...storiesOn.keys(), ...(others ?? [])])) {
    const outline = outlineOf(item);
    text += '\n';
    starts.set(item, text.length);
    for (const story of storiesOn.get(item) ?? []) marks.push(markOf(story, outline, text.length));
    text += outline.text;
    yield;
  }
  return { text, marks, starts };
}
