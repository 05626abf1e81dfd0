import { remembered } from '../collections';
import { descriptionOf, parametersOf } from '../engine/context';
import { isJsonArray, isJsonObject, type Json } from '../json';
import type { Item } from '../listing/item';
import { matchesOf } from '../redact/secret';
import { ALSO_NOUNS, CHANGES, DELIVER, DESTROY, READ, VERBS } from './verbs';
import { wordSet, wordsOf } from './words';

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
const CONJUNCTIONS = wordSet('and or');
const PICKS_OPERATION = /^(?:action|operation|op|mode|method|command|sub_?command|verb)(?:_?type)?$/i;
/** "Lists, creates or deletes": verbs that stand in a row with the first. */
const JOINED = /(?:^|[,:/] ?|\b(?:and|or) )([a-z]+)/gi;

export function profileOf(item: Item): Profile {
  const description = descriptionOf(item).slice(0, MOST.description).trim();
  const name = withoutServer(wordsOf(item.name.slice(0, MOST.name)));
  const start = description.slice(0, MOST.opening);
  const opening = start.slice(0, /[.!](?:\s|$)|\n/.exec(start)?.index);
  const stated = wordsOf(opening);
  const schemas = parametersOf(item);
  const parameters = Object.keys(schemas).slice(0, MOST.parameters);
  const [named, told] = [verbOf(name), stated.slice(0, 6).find((word) => VERBS.has(word))];
  // A generated name may hold an HTTP method, which says less than the sentence does.
  const isMethod = named === 'post' && told !== undefined && !stated.includes('post');
  const own = isMethod ? told : (named ?? told);
  const operations: string[][] = [];
  // Among the parameters of a list, an action is a filter.
  if (named !== 'list') for (const key of parameters) addOperations(operations, schemas[key], key, 0);
  const verbs = own ? [own] : [];
  name.forEach((word, index) => {
    if (index > 0 && CONJUNCTIONS.has(name[index - 1] ?? '') && VERBS.has(word)) verbs.push(word);
  });
  if (told && told === stated[0] && READ.has(named ?? '') && (DELIVER.has(told) || DESTROY.has(told))) verbs.push(told);
  if (operations.length > 0) verbs.push(...offeredVerbs(operations));
  else if (!named || named === 'manage') verbs.push(...joinedVerbs(opening));
  return {
    name,
    opening,
    stated,
    words: (isMethod ? name.filter((word) => word !== 'post') : name).concat(stated),
    verbs,
    parameters: parameters.map(wordsOfKey),
    operations,
    description,
  };
}

const wordsOfKey = remembered((key) => wordsOf(key.slice(0, MOST.name)));

function offeredVerbs(operations: readonly string[][]): Set<string> {
  return new Set(operations.flatMap((words) => verbOf(words) ?? []));
}

/** An editor puts `mcp` and the server's name in front, and that name may be a verb. */
function withoutServer(name: string[]): string[] {
  return name[0] === 'mcp' && verbOf(name.slice(2)) ? name.slice(2) : name;
}

/** The verb of a name, which may follow a product's name or its object. */
export function verbOf(words: readonly string[]): string | undefined {
  // In `post_search` the verb comes last; in `post_message` and `merge_pull_request`, first.
  return words.find((word) => VERBS.has(word) && !ALSO_NOUNS.has(word)) ?? words.find((word) => VERBS.has(word));
}

function joinedVerbs(opening: string): string[] {
  const joined = matchesOf(JOINED, opening).map((match) => match[1]);
  return wordsOf(joined.join(' ')).filter((word) => CHANGES.has(word) && !ALSO_NOUNS.has(word));
}

/** The values that pick an operation, also for each member of a list or in each of several forms. */
function addOperations(operations: string[][], schema: Json | undefined, key: string, depth: number): void {
  if (depth > MOST.depth || !isJsonObject(schema)) return;
  const choices = schema.enum ?? schema.const;
  if (choices && PICKS_OPERATION.test(key))
    for (const choice of listOf(choices))
      if (typeof choice === 'string') operations.push(wordsOf(choice.slice(0, MOST.name)));
  for (const forms of [schema.items, schema.anyOf, schema.oneOf])
    if (forms) for (const form of listOf(forms)) addOperations(operations, form, key, depth + 1);
  const { properties } = schema;
  if (isJsonObject(properties))
    for (const name in properties) addOperations(operations, properties[name], name, depth + 1);
}

function listOf(value: Json): readonly Json[] {
  return isJsonArray(value) ? value : [value];
}
