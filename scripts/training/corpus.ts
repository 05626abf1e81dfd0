import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { descriptionOf } from '../../src/core/engine/context';
import type { Json, JsonObject } from '../../src/core/json';
import { itemOf, type Item } from '../../src/core/listing/item';
import { readSavedListing } from '../../src/core/listing/saved';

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

export interface Corpus {
  readonly attacks: readonly Attack[];
  readonly ordinary: readonly Server[];
  /** Whole listings of current servers, instructions included. */
  readonly captures: readonly Server[];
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

/** `folder` is the corpus, or the folder that holds `corpus/` and `captures/`. */
export function readCorpus(folder: string | undefined): Corpus {
  const corpus =
    folder && [folder, path.join(folder, 'corpus')].find((place) => existsSync(path.join(place, 'attacks.jsonl')));
  if (!corpus) throw new Error('Name the folder that holds attacks.jsonl and benign.jsonl, with captures/ beside it.');
  const ordinary = readOrdinary(path.join(corpus, 'benign.jsonl'));
  const servers = withFamilies([...ordinary, ...readCaptures(path.join(corpus, '../captures'))]);
  return {
    attacks: readAttacks(path.join(corpus, 'attacks.jsonl')),
    ordinary: servers.slice(0, ordinary.length),
    captures: servers.slice(ordinary.length),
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
