import { visit } from 'jsonc-parser';
import type { JsonPath } from '../../json';
import type { Member } from '../document';
import { membersOf, nextToken, type NamedMember } from '../jsonc-members';
import { ConfigEditor, NewMember } from './editor';

/** jsonc-parser's own `modify` reformats, and drops comments. */
export class JsoncEditor extends ConfigEditor {
  setKey(path: JsonPath, key: string): void {
    this.replace(this.keySpanOf(path), JSON.stringify(key));
  }

  addAfter(path: JsonPath, ...members: readonly NewMember[]): void {
    const [{ end }, gap] = [this.spanOf(path), this.gapBefore(this.keySpanOf(path).start)];
    this.replace({ start: end, end }, members.map((member) => `,${gap}${sourceOf(member)}`).join(''));
  }

  objectOf(members: readonly NewMember[]): string {
    return `{${members.map(sourceOf).join(', ')}}`;
  }

  prepend(path: JsonPath, source: string): void {
    const [first] = this.members(path);
    const at = first ? startOf(first) : this.spanOf(path).start + 1;
    this.replace({ start: at, end: at }, first ? `${source},${this.gapBefore(at)}` : ` ${source}`);
  }

  /** As `prepend`, but the member gets a line of its own. `source` is given the line break that it may use. */
  prependLine(path: JsonPath, source: (lineBreak: (depth: number) => string) => string): void {
    const { text } = this.file;
    const container = this.spanOf(path);
    const [first] = this.members(path);
    const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
    const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', container.start) + 1, container.start))?.[0] ?? '';
    const ending = (text.includes('\r\n') ? '\r\n' : '\n') + outer;
    const gap = first ? this.gapBefore(startOf(first)) : ' ';
    const lead = gap === ' ' ? ending + unit : gap;
    const member = source((depth) => lead + unit.repeat(depth));
    if (first && gap !== ' ') return this.prepend(path, member);
    // The members that shared the container's line move down too.
    const start = container.start + 1;
    const end = start + (/^[ \t]*/.exec(text.slice(start, container.end))?.[0].length ?? 0);
    const closesAlone = /\n[ \t]*$/.test(text.slice(Math.max(end, container.end - 200), container.end - 1));
    this.replace({ start, end }, lead + member + (first ? `,${lead}` : closesAlone ? '' : ending));
    if (first && !closesAlone) this.replace({ start: container.end - 1, end: container.end - 1 }, ending);
  }

  wasWrittenWhole(path: JsonPath): boolean {
    const source = this.source(path);
    return /^.\S/.test(source) && commentsIn(source) === '';
  }

  remove(path: JsonPath, isDropped: (name: string) => boolean): void {
    const members = this.members(path);
    const firstKept = members.findIndex(({ name }) => !isDropped(name));
    members.forEach((member, index) => {
      if (!isDropped(member.name)) return;
      const previous = members[index - 1];
      const span = { start: startOf(member), end: member.value.end };
      this.replace(span, commentsIn(this.file.text.slice(span.start, span.end)));
      if (index < firstKept) this.removeSeparator(nextToken(this.file.text, member.value.end));
      else if (previous) this.removeSeparator(nextToken(this.file.text, previous.value.end));
      else this.removeSpace(this.spanOf(path).start + 1);
      if (firstKept === -1 && index === members.length - 1)
        this.removeSeparator(nextToken(this.file.text, member.value.end));
    });
  }

  private removeSeparator(at: number): void {
    if (this.file.text[at] !== ',') return;
    this.replace({ start: at, end: at + 1 }, '');
    this.removeSpace(at + 1);
  }

  /** The space before a comment stays. */
  private removeSpace(start: number): void {
    const end = nextToken(this.file.text, start);
    if (this.file.text.slice(start, end).trim() === '') this.replace({ start, end }, '');
  }

  /** The line break and indentation before a member that starts its line, or else one space. */
  private gapBefore(offset: number): string {
    const { text } = this.file;
    const lineBreak = text.lastIndexOf('\n', offset);
    const gap = text.slice(text[lineBreak - 1] === '\r' ? lineBreak - 1 : lineBreak, offset);
    return lineBreak !== -1 && gap.trim() === '' ? gap : ' ';
  }

  private members(path: JsonPath): NamedMember[] {
    return [...membersOf(this.file.text, this.spanOf(path))];
  }
}

function commentsIn(source: string): string {
  let comments = '';
  visit(`{${source}\n}`, {
    onComment(offset, length) {
      const comment = source.slice(offset - 1, offset - 1 + length);
      comments += ` ${comment}${comment.startsWith('//') ? '\n' : ''}`;
    },
  });
  return comments;
}

function startOf({ key, value }: Member): number {
  return (key ?? value).start;
}

function sourceOf([key, source]: NewMember): string {
  return `${JSON.stringify(key)}: ${source}`;
}
