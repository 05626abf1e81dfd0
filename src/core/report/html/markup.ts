import { htmlSafe, htmlText } from '../../encode/html';

/** Finished HTML. Only `html` makes it, so a string can reach the page only as text. */
export class Markup {
  constructor(readonly source: string) {}
}

type MarkupPart = string | number | Markup | false | undefined | readonly MarkupPart[];

function render(part: MarkupPart): string {
  if (part instanceof Markup) return part.source;
  if (typeof part === 'object') return part.map(render).join('');
  return part === false || part === undefined ? '' : htmlText(String(part));
}

export function html(fixed: TemplateStringsArray, ...parts: readonly MarkupPart[]): Markup {
  return new Markup(fixed.map((text, index) => text + render(parts[index])).join(''));
}

/** Evidence and diffs are visible text already, and must not be cut again. */
export function whole(visibleText: string): Markup {
  return new Markup(htmlSafe(visibleText));
}

export function badge(word: string): Markup {
  return html`<span class="badge ${word}">${word}</span>`;
}
