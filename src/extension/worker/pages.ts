import type { Edit } from 'jsonc-parser';
import { plainName } from '../../core/encode/plain';
import type { Page } from '../../core/report/page';
import { regionsIn, type Region } from '../../core/text/region';
import type { Span } from '../../core/text/span';
import { PAGE_SCHEME, type DocumentId, type PageView, type TextEdit } from '../protocol';

const MOST_SHOWN = 50;
const MOST_MARKS = 2000;

/** `kind` picks who writes the page, and `key` tells them which. The title is hostile, and only for show. */
export function pageId(kind: string, title: string, key: string, ending = 'toolvet'): DocumentId {
  return `${PAGE_SCHEME}://${kind}/${plainName(title).replace(/[^\p{L}\p{N}_-]/gu, '-')}.${ending}${key && `?${key}`}`;
}

export function partsOfPage(document: DocumentId): { readonly kind: string; readonly key: string } {
  const url = document.startsWith(`${PAGE_SCHEME}:`) ? new URL(document) : undefined;
  return { kind: url?.host ?? '', key: url?.search.slice(1) ?? '' };
}

export function notice(text: string): Page {
  return { text: `# ${text}\n`, marks: [] };
}

const indexes = new WeakMap<object, (span: Span) => Region>();

/** For a config, a saved listing or a page. */
export function regionIn(source: { readonly text: string }, span: Span): Region {
  let regionOf = indexes.get(source);
  if (!regionOf) indexes.set(source, (regionOf = regionsIn(source.text)));
  return regionOf(span);
}

export const TOP: Region = { startLine: 1, startColumn: 1, endLine: 1, endColumn: 2 };

export function touches(a: Region, b: Region): boolean {
  const endsBefore = (one: Region, other: Region): boolean =>
    one.endLine < other.startLine || (one.endLine === other.startLine && one.endColumn < other.startColumn);
  return !endsBefore(a, b) && !endsBefore(b, a);
}

export function textEditsOf(source: { readonly text: string }, edits: readonly Edit[]): TextEdit[] {
  return edits.map(({ offset, length, content }) => ({
    region: regionIn(source, { start: offset, end: offset + length }),
    text: content,
  }));
}

/** The read-only documents. */
export class Pages {
  private readonly writers = new Map<string, (key: string) => Page | Promise<Page>>();
  /** The last page of each kind and key that the editor got. */
  private readonly shown = new Map<DocumentId, Page>();

  serve(kind: string, write: (key: string) => Page | Promise<Page>): void {
    this.writers.set(kind, write);
  }

  shownAt(document: DocumentId): Page | undefined {
    return this.shown.get(document);
  }

  async write(document: DocumentId): Promise<PageView> {
    const { kind, key } = partsOfPage(document);
    const page = (await this.writers.get(kind)?.(key)) ?? notice('There is no such page.');
    this.shown.delete(document);
    if (this.shown.set(document, page).size > MOST_SHOWN) this.shown.delete(this.shown.keys().next().value ?? '');
    return {
      text: page.text,
      marks: page.marks
        .slice(0, MOST_MARKS)
        .map(({ span, group }) => ({ region: regionIn(page, span), severity: group.severity })),
    };
  }
}
