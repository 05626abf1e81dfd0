import { isJsonArray, isJsonObject, type JsonPath } from '../../json';
import type { Span } from '../../text/span';
import { ConfigEditor, NewMember } from './editor';

/** Strings and arrays of strings are written as in JSON, so only keys and members differ. */
export class TomlEditor extends ConfigEditor {
  setKey(path: JsonPath, key: string): void {
    const span = this.keySpanOf(path);
    const isBare = /^[\w-]+$/.test(key) && this.file.text[span.start] !== '"';
    this.replace(span, isBare ? key : JSON.stringify(key));
  }

  addAfter(path: JsonPath, ...members: readonly NewMember[]): void {
    const [{ end }, lead] = [this.spanOf(path), this.leadOf(path)];
    const gap = this.isInline(path) ? ', ' : this.file.text.slice(lead.start, lead.end);
    this.replace({ start: end, end }, members.map((member) => gap + member.join(' = ')).join(''));
  }

  objectOf(members: readonly NewMember[]): string {
    return `{${members.map((member) => member.join(' = ')).join(', ')}}`;
  }

  prepend(path: JsonPath, source: string): void {
    const isEmpty = this.namesIn(path).length === 0;
    const at = isEmpty ? this.spanOf(path).start + 1 : this.spanOf([...path, 0]).start;
    this.replace({ start: at, end: at }, isEmpty ? ` ${source}` : `${source}, `);
  }

  wasWrittenWhole(path: JsonPath): boolean {
    return /^[[{]\S[^\n]*$/.test(this.source(path));
  }

  remove(path: JsonPath, isDropped: (name: string) => boolean): void {
    const names = this.namesIn(path);
    const isList = isJsonArray(this.parsed(path));
    for (const name of names.filter(isDropped)) {
      const member = [...path, isList ? Number(name) : name];
      const { start, end } = this.spanOf(member);
      const comma = isList ? (/^[ \t]*, ?/.exec(this.file.text.slice(end, end + 200))?.[0] ?? '') : '';
      const isLeadDropped = name === '0' && names.every(isDropped) && this.file.text[start - 1] === ' ';
      this.replace(
        { start: isList ? start - Number(isLeadDropped) : this.leadOf(member).start, end: end + comma.length },
        '',
      );
    }
  }

  private namesIn(path: JsonPath): string[] {
    const value = this.parsed(path);
    return isJsonArray(value) || isJsonObject(value) ? Object.keys(value) : [];
  }

  private isInline(member: JsonPath): boolean {
    return this.source(member.slice(0, -1)).startsWith('{');
  }

  /** What parts a member from the one before: a comma, or a line break with its indentation and any dotted keys. */
  private leadOf(member: JsonPath): Span {
    const { text } = this.file;
    const end = this.keySpanOf(member).start;
    const start = text.lastIndexOf(this.isInline(member) ? ',' : '\n', end);
    return { start: text[start - 1] === '\r' ? start - 1 : start, end };
  }
}
