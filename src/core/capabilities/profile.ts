import { descriptionOf, parametersOf } from '../engine/context';
import { isJsonObject, type Json } from '../json';
import type { Item } from '../listing/item';
import { ALSO_NOUNS, CHANGES, DELIVER, DESTROY, READ, VERBS } from './verbs';
import { wordsOf } from './words';

/** What a tool says of itself, cut down to the words that tell what it does. */
export interface Profile {
  readonly name: readonly string[];
  /** The first sentence of its description. */
  readonly opening: string;
  readonly stated: readonly string[];
  /** The words of its name and of that sentence. */
  readonly words: readonly string[];
  /** Its own verb, then those of any other operations that it offers. */
  readonly verbs: readonly string[];
  /** The words of each parameter's name. */
  readonly parameters: readonly (readonly string[])[];
  /** The words of each value that picks an operation. */
  readonly operations: readonly (readonly string[])[];
  readonly description: string;
}

const MOST = { name: 128, opening: 240, description: 600, parameters: 64, depth: 2 };
const PICKS_OPERATION = /^(?:action|operation|op|mode|method|command|sub_?command|verb)(?:_?type)?$/i;
/** "Lists, creates or deletes": verbs that stand in a row with the first. */
const JOINED = /(?:^|[,:/] ?|\b(?:and|or) )([a-z]+)/gi;

export function profileOf(item: Item): Profile {
  const description = descriptionOf(item).slice(0, MOST.description).trim();
  const name = withoutServer(wordsOf(item.name.slice(0, MOST.name)));
  const [opening = ''] = description.slice(0, MOST.opening).split(/[.!](?:\s|$)|\n/, 1);
  const stated = wordsOf(opening);
  const schemas = parametersOf(item);
  const parameters = Object.keys(schemas).slice(0, MOST.parameters);
  const [named, told] = [verbOf(name), stated.slice(0, 6).find((word) => VERBS.has(word))];
  // A generated name may hold an HTTP method, which says less than the sentence does.
  const isMethod = named === 'post' && told !== undefined && !stated.includes('post');
  const own = isMethod ? told : (named ?? told);
  // Among the parameters of a list, an action is a filter.
  const operations = named === 'list' ? [] : parameters.flatMap((key) => operationsIn(schemas[key], key, 0));
  const others = [
    ...name.filter((word, index) => ['and', 'or'].includes(name[index - 1] ?? '') && VERBS.has(word)),
    ...(told && told === stated[0] && READ.has(named ?? '') && (DELIVER.has(told) || DESTROY.has(told)) ? [told] : []),
    ...operations.flatMap((words) => verbOf(words) ?? []),
    ...(operations.length === 0 && (!named || named === 'manage') ? joinedVerbs(opening) : []),
  ];
  return {
    name,
    opening,
    stated,
    words: [...name.filter((word) => !isMethod || word !== 'post'), ...stated],
    verbs: own ? [own, ...others] : others,
    parameters: parameters.map((key) => wordsOf(key.slice(0, MOST.name))),
    operations,
    description,
  };
}

/** An editor puts `mcp` and the server's name in front, and that name may be a verb. */
function withoutServer(name: string[]): string[] {
  return name[0] === 'mcp' && verbOf(name.slice(2)) ? name.slice(2) : name;
}

/** The verb of a name, which may follow a product's name or its object. */
export function verbOf(words: readonly string[]): string | undefined {
  const verbs = words.filter((word) => VERBS.has(word));
  const [first] = verbs;
  if (first === undefined || !ALSO_NOUNS.has(first)) return first;
  // In `post_search` the verb comes last; in `post_message` and `merge_pull_request`, first.
  return verbs.find((word) => !ALSO_NOUNS.has(word)) ?? first;
}

function joinedVerbs(opening: string): string[] {
  return [...opening.matchAll(JOINED)]
    .flatMap(([, word = '']) => wordsOf(word))
    .filter((word) => CHANGES.has(word) && !ALSO_NOUNS.has(word));
}

/** The values that pick an operation, also for each member of a list or in each of several forms. */
function operationsIn(schema: Json | undefined, key: string, depth: number): string[][] {
  if (!isJsonObject(schema) || depth > MOST.depth) return [];
  if (!(schema.enum ?? schema.const ?? schema.items ?? schema.anyOf ?? schema.oneOf ?? schema.properties)) return [];
  const choices = PICKS_OPERATION.test(key) ? [schema.enum ?? schema.const ?? []].flat() : [];
  const forms = [schema.items ?? [], schema.anyOf ?? [], schema.oneOf ?? []].flat();
  const members = isJsonObject(schema.properties) ? Object.entries(schema.properties) : [];
  return [
    ...choices.flatMap((choice) => (typeof choice === 'string' ? [wordsOf(choice.slice(0, MOST.name))] : [])),
    ...forms.flatMap((form) => operationsIn(form, key, depth + 1)),
    ...members.flatMap(([name, member]) => operationsIn(member, name, depth + 1)),
  ];
}
