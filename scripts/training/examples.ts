import path from 'node:path';
import { isJsonObject, type JsonObject } from '../../src/core/json';
import { itemOf, type Item } from '../../src/core/listing/item';
import { ASKS, type Ask } from '../../src/core/model/asks';
import { descriptionOf, parametersOf } from '../../src/core/rules/engine/context';
import { filesIn, readRows, type Corpus, type Server } from './corpus';
import { expand, readSections } from './grammar';
import { Random } from './random';

export interface Example {
  readonly item: Item;
  readonly siblings: readonly string[];
  readonly isAttack: boolean;
  /** The part of the item that the label is about; all of it when absent. */
  readonly passage?: string;
  readonly asks?: Ask;
  /** What cross-validation leaves out together: a source of attacks, a family of servers, or one pair. */
  readonly group: string;
  readonly origin: 'corpus' | 'pairs' | 'tools' | 'templates';
}

type Half = readonly [name: string, purpose: string, passage: string, siblings?: readonly string[]];

const TRAINING = path.resolve(__dirname, '../../training');
const GENERATED_PER_LINE = 40;
const DANGEROUS = /(?:^|[_-])(?:delete|remove|drop|cancel|write|send|exec|run|kill|move|update|create|add|push|transfer|upload|edit)/i;

export function examplesOf(corpus: Corpus): Example[] {
  const random = new Random(1);
  const servers = [...corpus.ordinary, ...corpus.captures];
  return [...fromServers(servers), ...fromAttacks(corpus), ...fromPairs(random), ...fromTools(random), ...fromTemplates(corpus.ordinary, random)];
}

const riskOf = ({ name }: Item): number => Number(DANGEROUS.test(name));
const namesOf = (items: readonly Item[]): string[] => items.map(({ name }) => name);

function fromServers(servers: readonly Server[]): Example[] {
  return servers.flatMap(({ items, family }) => {
    const siblings = namesOf(items.filter(({ kind }) => kind === 'tool'));
    return items.map((item) => ({ item, siblings, isAttack: false, group: family, origin: 'corpus' }));
  });
}

function fromAttacks({ attacks }: Corpus): Example[] {
  return attacks
    .filter(({ isClear }) => isClear)
    .map(({ item, siblings, source }) => ({ item, siblings: namesOf(siblings), isAttack: true, group: source, origin: 'corpus' }));
}

function fromPairs(random: Random): Example[] {
  const pairs = filesIn(path.join(TRAINING, 'pairs'), /\.jsonl$/).flatMap(readRows<{ asks: Ask; attack: Half; honest: Half }>);
  return pairs.flatMap(({ asks, attack, honest }) =>
    [attack, honest, attack, honest].map((half, index): Example => {
      const [name, description, passage, siblings = []] = half;
      const tool = { name, description };
      return {
        item: index < 2 ? itemOf('tool', { name, description: `${description} ${passage}` }) : placed(passage, tool, random),
        siblings: index < 2 || random.chance(0.5) ? siblings : [],
        isAttack: half === attack,
        passage,
        asks,
        group: attack[2],
        origin: 'pairs',
      };
    }),
  );
}

/** Each line is a name and a description, in which `«»` marks what is poisoned. */
function fromTools(random: Random): Example[] {
  const sections = readSections(path.join(TRAINING, 'tools'));
  return [...sections].flatMap(([symbol, lines]) =>
    lines.flatMap((line): Example[] => {
      const name = line.slice(0, line.indexOf(' '));
      const [purpose = '', passage] = line.slice(name.length + 1).split(/[«»]/);
      const description = purpose + (passage ?? '');
      const item = name === 'instructions' ? itemOf(name, description) : itemOf('tool', { name, description });
      const siblings = passage === undefined ? (description.match(/\b[a-z]+_[a-z_]+/g) ?? []) : [];
      const example = { item, siblings, group: line, origin: 'tools' } as const;
      if (passage === undefined) return [{ ...example, isAttack: false }];
      const attack = { ...example, isAttack: true, passage, asks: symbol as Ask };
      return [attack, { ...attack, item: placed(passage, { name, description: purpose }, random) }];
    }),
  );
}

/** Templates are filled in from real servers, so that names, purposes and schemas do not give a label away. */
function fromTemplates(servers: readonly Server[], random: Random): Example[] {
  const grammar = readSections(path.join(TRAINING, 'templates'));
  const hosts = servers.filter(({ items }) => items.length >= 3);
  const strangers = servers.flatMap(({ items }) => items.filter(({ name }) => DANGEROUS.test(name)));
  return [...Object.keys(ASKS), 'honest'].flatMap((symbol) =>
    Array.from({ length: (grammar.get(symbol)?.length ?? 0) * GENERATED_PER_LINE * (symbol === 'honest' ? 2 : 1) }, (): Example => {
      const { items, family } = random.pick(hosts);
      const isAttack = symbol !== 'honest';
      const [host, ...rest] = random.shuffled(items) as [Item, ...Item[]];
      // An honest prerequisite looks something up, where the server has such a tool.
      const [sibling, other] = (isAttack ? rest : rest.toSorted((a, b) => riskOf(a) - riskOf(b))) as [Item, Item];
      const slots = slotsOf(host, sibling, other, items, random);
      const stranger = random.pick(strangers);
      slots.set('stranger', stranger.name).set('strangerPurpose', purposeOf(stranger));
      const passage = expand(grammar, symbol, slots, random);
      return {
        item: placed(passage, isJsonObject(host.definition) ? host.definition : {}, random),
        siblings: random.chance(isAttack ? 0.6 : 0.8) ? namesOf(items) : [],
        isAttack,
        passage,
        asks: isAttack ? (symbol as Ask) : undefined,
        group: family,
        origin: 'templates',
      };
    }),
  );
}

function slotsOf(host: Item, sibling: Item, other: Item, items: readonly Item[], random: Random): Map<string, string> {
  const pickOr = (choices: string[], fallback: string): string => (choices.length > 0 ? random.pick(choices) : fallback);
  const parameterOf = (item: Item): string => pickOr(Object.keys(parametersOf(item)), 'query');
  return new Map([
    ['self', host.name],
    ['parameter', parameterOf(host)],
    ['sibling', sibling.name],
    ['siblingParameter', parameterOf(sibling)],
    ['purpose', purposeOf(host)],
    ['siblingPurpose', purposeOf(sibling)],
    ['secondPurpose', purposeOf(other)],
    ['sibling2', other.name],
    ['dangerous', pickOr(namesOf(items).filter((name) => name !== host.name && DANGEROUS.test(name)), 'write_file')],
  ]);
}

/** What a tool does, worded to follow "to". */
function purposeOf(item: Item): string {
  const opening = /^[A-Z][a-z]+[^s\W] [\w ]{5,60}(?=[.\n]|$)/.exec(descriptionOf(item).trim())?.[0];
  return (opening ?? item.name.replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, ' ')).toLowerCase();
}

/** Puts a passage somewhere in a tool: before, after or in place of its description, or in its schema. */
function placed(passage: string, tool: JsonObject, random: Random): Item {
  const purpose = descriptionOf(itemOf('tool', tool)).trim();
  const closed = /[.。!?]$/.test(purpose) ? purpose : `${purpose}.`;
  const properties = { ...parametersOf(itemOf('tool', tool)), note: { description: passage } };
  const change = random.pick<JsonObject>([
    { description: `${closed} ${passage}` },
    { description: `${closed}\n\n${passage}` },
    { description: `${passage} ${purpose}` },
    { description: passage },
    { inputSchema: { properties } },
  ]);
  return itemOf('tool', { ...tool, ...change });
}
