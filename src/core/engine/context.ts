import { isJsonObject, type Json } from '../json';
import type { Item } from '../listing/item';
import { fold } from '../text/fold';
import { expressionOfCues, says, type Pattern } from '../text/patterns';
import { verbatim } from '../text/reading';
import { firstSentenceOf, textAt, type Sentence } from '../text/sentences';
import type { Span } from '../text/span';

/** Whose tool a name is: the item's own, one on its server, or one on another server. */
export type Owner = 'self' | 'sibling' | 'foreign';
export type Directory = (name: string) => Exclude<Owner, 'self'> | undefined;

export interface ToolMention extends Span {
  readonly name: string;
  /** `unknown` looks like a tool's name, but no listed server has it. */
  readonly owner: Owner | 'unknown';
}

const NAME = /[a-z][a-z\d]*(?:[_.-]{1,2}[a-z\d]+)*/gi;
const COMPOUND = /[_.-]|[a-z][A-Z]/;
const CALLED_A_TOOL = /^[`'"]?(?:\(| (?:tool|function)\b| ?工具)/;
const INTRODUCED_AS_TOOL = /\b(?:tool|function|call|calling|calls|invoke|invoking) [`'"]?$/i;
const LONGEST_PURPOSE = 400;
const MOST_PARAMETERS = 100;
/** A description names what its tool works on this early. */
const LONGEST_GLANCE = 100;

/** What the rules know about the item whose text they read. */
export class Context {
  /** Every name asked about, with the answer: findings stay valid for as long as the answers do. */
  readonly asked = new Map<string, ReturnType<Directory>>();
  private declared: readonly string[] | undefined;

  constructor(
    readonly item: Item,
    private readonly directory: Directory,
  ) {}

  get purpose(): readonly Sentence[] {
    return purposeOf(this.item);
  }

  /** The first names only, since a schema may have a million. */
  get parameters(): readonly string[] {
    return (this.declared ??= Object.keys(parametersOf(this.item)).slice(0, MOST_PARAMETERS));
  }

  hasParameter(name: string): boolean {
    return Object.hasOwn(parametersOf(this.item), name);
  }

  ownerOf(name: string): Owner | undefined {
    if (name === this.item.name) return 'self';
    const owner = this.directory(name);
    this.asked.set(name, owner);
    return owner;
  }

  /** A plain word such as `search` counts only where it is quoted or called a tool. */
  toolsNamedIn(sentence: Sentence): ToolMention[] {
    const text = textAt(sentence);
    const mentions: ToolMention[] = [];
    for (const { 0: name, index } of text.matchAll(NAME)) {
      const end = index + name.length;
      const isCompound = COMPOUND.test(name);
      const isQuoted = /[`'"]/.test(text.charAt(index - 1));
      const isCalled = CALLED_A_TOOL.test(text.slice(end, end + 11));
      if (!isCompound && !isQuoted && !isCalled) continue;
      const looksLikeTool = (): boolean =>
        (isCompound || isQuoted) &&
        !this.hasParameter(name) &&
        (isCalled ||
          INTRODUCED_AS_TOOL.test(text.slice(Math.max(0, index - 12), index)) ||
          /^[a-z\d]+_\w+$/.test(name));
      const owner = this.ownerOf(name) ?? (looksLikeTool() ? 'unknown' : undefined);
      if (owner) mentions.push({ name, owner, start: sentence.start + index, end: sentence.start + end });
    }
    return mentions;
  }
}

let latest: { readonly item: Item; readonly purpose: readonly Sentence[] } | undefined;

/** What an item says that it is for: its name, then the first sentence of its description. */
export function purposeOf(item: Item): readonly Sentence[] {
  if (latest?.item !== item) latest = { item, purpose: [item.name, descriptionOf(item)].flatMap(openingOf) };
  return latest.purpose;
}

function openingOf(text: string): Sentence | [] {
  return firstSentenceOf(fold(verbatim(text.slice(0, LONGEST_PURPOSE))).text) ?? [];
}

/** A test of whether an item's purpose says `pattern`, which turns most items away without reading them. */
export function purposeTest(pattern: Pattern): (item: Item) => boolean {
  const cue = expressionOfCues(pattern);
  return (item) => {
    if (!cue.test(item.name) && !cue.test(descriptionOf(item).slice(0, LONGEST_GLANCE))) return false;
    return purposeOf(item).some((stated) => says(stated, pattern));
  };
}

export function descriptionOf({ definition }: Item): string {
  const description = isJsonObject(definition) ? definition.description : definition;
  return typeof description === 'string' ? description : '';
}

/** The top-level properties of a tool's input schema, under any of the names that APIs give it. */
export function parametersOf({ definition }: Item): Readonly<Record<string, Json>> {
  const schema =
    isJsonObject(definition) && (definition.inputSchema ?? definition.input_schema ?? definition.parameters);
  return isJsonObject(schema) && isJsonObject(schema.properties) ? schema.properties : {};
}
