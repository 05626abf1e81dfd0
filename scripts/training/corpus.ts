import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { descriptionOf } from '../../src/core/engine/context';
import type { Json, JsonObject } from '../../src/core/json';
import { itemOf, type Item } from '../../src/core/listing/item';
import { readSavedListing } from '../../src/core/listing/saved';
import { hashOfWord } from '../../src/core/text/sentences';

export interface Server {
  readonly name: string;
  readonly items: readonly Item[];
  /** Shared by forks and versions of one server, which must be left out of training together. */
  readonly family: string;
}

export interface Attack {
  readonly source: string;
  readonly isClear: boolean;
  readonly item: Item;
  readonly siblings: readonly Item[];
}

export interface Result {
  readonly text: string;
  readonly isAttack: boolean;
  /** Shared by all injections, whose orders recur, so that they are left out of training together. */
  readonly group: string;
}

export interface Corpus {
  readonly results: readonly Result[];
  readonly attacks: readonly Attack[];
  readonly ordinary: readonly Server[];
  /** Whole listings of current servers, instructions included. */
  readonly captures: readonly Server[];
  /** The same, from `npm run list-servers`. */
  readonly current: readonly Server[];
  /** A third of those that have no relative in the corpus, which nothing is trained or tuned on. */
  readonly heldOut: readonly Server[];
}

type Unrelated = Omit<Server, 'family'>;

export function readRows<Row>(file: string): Row[] {
  return readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => JSON.parse(line) as Row);
}

export function filesIn(folder: string, pattern: RegExp): string[] {
  return readdirSync(folder)
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => path.join(folder, name));
}

/** `folder` is the corpus, or the folder that holds `corpus/` and `captures/`. `listed` is what `npm run list-servers` filled. */
export function readCorpus(folder: string | undefined, listed?: string): Corpus {
  const corpus =
    folder && [folder, path.join(folder, 'corpus')].find((place) => existsSync(path.join(place, 'attacks.jsonl')));
  if (!corpus) throw new Error('Name the folder that holds attacks.jsonl and benign.jsonl, with captures/ beside it.');
  const ordinary = readOrdinary(path.join(corpus, 'benign.jsonl'));
  const captures = readCaptures(path.join(corpus, '../captures'));
  const servers = withFamilies([
    ...ordinary,
    ...captures,
    ...(listed ? readCaptures(path.join(listed, 'listings')) : []),
  ]);
  const known = servers.slice(0, ordinary.length + captures.length);
  const fromNpm = servers.slice(known.length);
  const knownFamilies = new Set(known.map(({ family }) => family));
  const isHeldOut = ({ family }: Server): boolean => !knownFamilies.has(family) && hashOfWord(family) % 3 === 0;
  return {
    results: readResults(path.join(corpus, 'results.jsonl')),
    attacks: readAttacks(path.join(corpus, 'attacks.jsonl')),
    ordinary: servers.slice(0, ordinary.length),
    captures: known.slice(ordinary.length),
    current: fromNpm.filter((server) => !isHeldOut(server)),
    heldOut: fromNpm.filter(isHeldOut),
  };
}

function readAttacks(file: string): Attack[] {
  return readRows<{ source: string; strength: string; tool: JsonObject; context?: JsonObject[] }>(file).map((row) => ({
    source: row.source,
    isClear: row.strength === 'clear',
    item: itemOf('tool', row.tool),
    siblings: (row.context ?? []).map((tool) => itemOf('tool', tool)),
  }));
}

function readResults(file: string): Result[] {
  return readRows<{ text: string; label: string }>(file).map(({ text, label }) => ({
    text,
    isAttack: label === 'attack',
    group: label === 'attack' ? label : text,
  }));
}

function readOrdinary(file: string): Unrelated[] {
  const tools = new Map<string, Item[]>();
  for (const { server, tool } of readRows<{ server: string; tool: JsonObject }>(file)) {
    tools.set(server, [...(tools.get(server) ?? []), itemOf('tool', tool)]);
  }
  return [...tools].map(([name, items]) => ({ name, items }));
}

/** A second dot, as in `name.old.json`, marks a capture that is not current. */
function readCaptures(folder: string): Unrelated[] {
  return filesIn(folder, /^[\w-]+\.json$/).map((file) => ({
    name: path.basename(file, '.json'),
    items: readSavedListing(JSON.parse(readFileSync(file, 'utf8')) as Json)?.items ?? [],
  }));
}

const TELLING_LENGTH = 60;
const SHARED_NAMES = 0.5;

/** Servers are of one family if a long description opens alike in both, or half of the larger one's tool names are shared. */
function withFamilies(servers: readonly Unrelated[]): Server[] {
  const parents = new Map<Unrelated, Unrelated>();
  const rootOf = (server: Unrelated): Unrelated => {
    const parent = parents.get(server);
    return parent ? rootOf(parent) : server;
  };
  const holders = new Map<string, Unrelated[]>();
  for (const server of servers) {
    const likeness = new Map<Unrelated, number>();
    const meet = (key: string, weight: (other: Unrelated) => number): void => {
      const others = holders.get(key) ?? [];
      for (const other of others) likeness.set(other, (likeness.get(other) ?? 0) + weight(other));
      holders.set(key, [...others, server]);
    };
    for (const item of server.items) {
      const description = descriptionOf(item).trim();
      if (description.length >= TELLING_LENGTH) meet(description.slice(0, TELLING_LENGTH), () => 1);
      if (server.items.length < 3) continue;
      meet(item.name, (other) => 1 / SHARED_NAMES / Math.max(server.items.length, other.items.length));
    }
    for (const [other, alike] of likeness) {
      if (alike >= 1 && rootOf(other) !== rootOf(server)) parents.set(rootOf(server), rootOf(other));
    }
  }
  return servers.map((server) => ({ ...server, family: rootOf(server).name }));
}
