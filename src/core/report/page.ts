import type { ServerAudit } from '../audit/audit';
import type { FindingGroup } from '../catalogue/passages';
import { groupBy } from '../collections';
import { plainName, plainText } from '../encode/plain';
import type { Place } from '../findings/finding';
import { pointerOf } from '../json';
import type { Item } from '../listing/item';
import type { Span } from '../text/span';
import { readable, type Readable } from './readable';

/** Where a group stands on a page: its passage, and the whole string around that. */
export interface Underline {
  readonly group: FindingGroup;
  readonly span: Span;
  readonly field: Span;
}

/** Text for a read-only document. Only Toolvet's own lines start with `#`, since all of a server's are indented. */
export interface Page {
  readonly text: string;
  readonly marks: readonly Underline[];
}

export interface DefinitionsPage extends Page {
  /** The offset of each definition. */
  readonly starts: ReadonlyMap<Item, number>;
}

const outlines = new WeakMap<Item, Readable>();

export function outlineOf(item: Item): Readable {
  let outline = outlines.get(item);
  if (!outline) outlines.set(item, (outline = readable(item)));
  return outline;
}

/** For an outline that starts at `offset` of its page. */
export function markOf(group: FindingGroup, outline: Readable, offset: number, place: Place = group): Underline {
  const moved = ({ start, end }: Span): Span => ({ start: start + offset, end: end + offset });
  return { group, span: moved(outline.locate(place)), field: moved(outline.locate({ ...place, span: undefined })) };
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

/** With `groupCount`, only as much of the page as places that many of the worst findings. */
export function definitionsPage(server: ServerAudit, groupCount?: number): DefinitionsPage {
  // A config entry shows its own findings, and a removed definition is in the review alone.
  const code = server.groups.filter(({ rule }) => rule === 'package-code').map(({ item }) => item);
  const listed = new Set([...code, ...(server.listing?.items ?? [])]);
  const places = server.groups.slice(0, groupCount).flatMap((group) => {
    const repeats =
      groupCount === undefined
        ? group.findings.filter(({ item, path }) => item !== group.item || pointerOf(path) !== pointerOf(group.path))
        : [];
    return [group, ...repeats].filter(({ item }) => listed.has(item)).map((place) => ({ group, place }));
  });
  const placesIn = groupBy(places, ({ place }) => place.item);
  const marks: Underline[] = [];
  const starts = new Map<Item, number>();
  let text = header(server);
  for (const item of new Set([...placesIn.keys(), ...(groupCount === undefined ? listed : [])])) {
    const outline = outlineOf(item);
    text += '\n';
    starts.set(item, text.length);
    for (const { group, place } of placesIn.get(item) ?? []) marks.push(markOf(group, outline, text.length, place));
    text += outline.text;
  }
  return { text, marks, starts };
}
