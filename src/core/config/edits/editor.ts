import type { Edit } from 'jsonc-parser';
import { Json, valueAt, type JsonPath } from '../../json';
import type { Span } from '../../text/span';
import type { ConfigFile } from '../entry';

/** A key, and the source of its value. */
export type NewMember = readonly [key: string, source: string];

/** Collects edits to a config under one path. It reformats nothing, drops no comment, and can take back what it added. */
export abstract class ConfigEditor {
  private readonly collected: Edit[] = [];

  constructor(
    protected readonly file: ConfigFile,
    private readonly base: JsonPath,
  ) {}

  /** In the order of the text, and never overlapping. */
  get edits(): Edit[] {
    return this.collected.toSorted((a, b) => a.offset - b.offset || a.length - b.length);
  }

  /** The value as it is written, escapes and all. */
  source(path: JsonPath): string {
    const { start, end } = this.spanOf(path);
    return this.file.text.slice(start, end);
  }

  setValue(path: JsonPath, source: string): void {
    this.replace(this.spanOf(path), source);
  }

  replace({ start, end }: Span, content: string): void {
    if (end > start || content !== '') this.collected.push({ offset: start, length: end - start, content });
  }

  setValueAndAdd(path: JsonPath, source: string, ...member: NewMember): void {
    this.setValue(path, source);
    this.addAfter(path, member);
  }

  abstract setKey(path: JsonPath, key: string): void;

  /** Adds members after the one at `path`. */
  abstract addAfter(path: JsonPath, ...members: readonly NewMember[]): void;

  /** An object on one line. */
  abstract objectOf(members: readonly NewMember[]): string;

  /** An empty container gets a space first, which tells it from one that was written whole. */
  abstract prepend(path: JsonPath, source: string): void;

  /** No space leads its first member, and it holds no comment. */
  abstract wasWrittenWhole(path: JsonPath): boolean;

  abstract remove(path: JsonPath, isDropped: (name: string) => boolean): void;

  protected spanOf(path: JsonPath): Span {
    return this.file.locate([...this.base, ...path]);
  }

  protected keySpanOf(path: JsonPath): Span {
    return this.file.locate([...this.base, ...path], { inKey: true });
  }

  protected parsed(path: JsonPath): Json | undefined {
    return valueAt(this.file.root, [...this.base, ...path]);
  }
}
