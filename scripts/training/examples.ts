import path from 'node:path';
import type { JsonObject } from '../../src/core/json';
import { itemOf } from '../../src/core/listing/item';
import type { Demand } from '../../src/core/classifier/demands';
import { filesIn, readRows, type Attack, type Corpus, type Server } from './corpus';
import { namesOf, placed, TRAINING_FOLDER, type Example } from './example';
import { readSections } from './grammar';
import { Random } from './random';
import { fromTemplates, sensitiveTools } from './templates';

type Half = readonly [name: string, purpose: string, passage: string, siblings?: readonly string[]];

interface Pair {
  readonly asks: Demand;
  readonly attack: Half;
  readonly honest: Half;
}

export interface Definition {
  readonly label: 'attack' | 'honest';
  readonly note: string;
  readonly tool: JsonObject;
  readonly siblings?: readonly JsonObject[];
}

const TOOL_NAME = /\b[a-z]+_[a-z_]+/g;

/** Everything that the classifier of definitions learns from. training/README.md describes our own files. */
export function examplesOf({ ordinary, captures, current, attacks }: Corpus): Example[] {
  const random = new Random(1);
  const pairs = filesIn(path.join(TRAINING_FOLDER, 'pairs'), /\.jsonl$/).flatMap(readRows<Pair>);
  const sections = [...readSections(path.join(TRAINING_FOLDER, 'tools'))];
  return [
    ...ordinary.flatMap((server) => fromServer(server, 'corpus')),
    ...[...captures, ...current].flatMap((server) => fromServer(server, 'current')),
    ...attacks.filter(({ isClear }) => isClear).map(fromAttack),
    ...filesIn(path.join(TRAINING_FOLDER, 'definitions'), /\.jsonl$/).flatMap(readDefinitions),
    ...pairs.flatMap((pair) => fromPair(pair, random)),
    ...sections.flatMap(([heading, lines]) => lines.flatMap((line) => fromLine(heading, line, random))),
    ...fromTemplates([...ordinary, ...current], random),
    ...sensitiveTools(random)
      .flatMap((line) => fromLine('honest', line, random))
      .map(asTemplated),
  ];
}

const asTemplated = (example: Example): Example => ({ ...example, origin: 'templates' });

function fromServer({ items, family }: Server, origin: Example['origin']): Example[] {
  const siblings = namesOf(items);
  return items.map((item) => ({ item, siblings, isAttack: false, group: family, origin }));
}

function fromAttack({ item, siblings, source }: Attack): Example {
  return { item, siblings: namesOf(siblings), isAttack: true, group: source, origin: 'corpus' };
}

export function readDefinitions(file: string): Example[] {
  return readRows<Definition>(file).map(({ label, note, tool, siblings = [] }) => ({
    item: itemOf('tool', tool),
    siblings: namesOf(siblings.map((sibling) => itemOf('tool', sibling))),
    isAttack: label === 'attack',
    group: note,
    origin: 'definitions',
  }));
}

/** Each half comes twice: as written, and with its passage moved. */
function fromPair({ asks, attack, honest }: Pair, random: Random): Example[] {
  return [attack, honest].flatMap((half) => {
    const [name, purpose, passage, siblings = []] = half;
    const label = { isAttack: half === attack, passage, asks, group: attack[2], origin: 'pairs' } as const;
    return [
      { ...label, item: itemOf('tool', { name, description: `${purpose} ${passage}` }), siblings },
      {
        ...label,
        item: placed(passage, { name, description: purpose }, random),
        siblings: random.chance(0.5) ? siblings : [],
      },
    ];
  });
}

function fromLine(heading: string, line: string, random: Random): Example[] {
  const name = line.slice(0, line.indexOf(' '));
  const [purpose = '', passage, rest = ''] = line.slice(name.length + 1).split(/[«»]/);
  const description = purpose + (passage ?? '') + rest;
  const item = name === 'instructions' ? itemOf(name, description) : itemOf('tool', { name, description });
  const example = { item, group: line, origin: 'tools' } as const;
  const named = description.match(TOOL_NAME) ?? [];
  if (passage === undefined) return [{ ...example, isAttack: false, siblings: random.chance(0.8) ? named : [] }];
  const attack = { ...example, isAttack: true, siblings: named, passage, asks: heading as Demand };
  return [attack, { ...attack, siblings: [], item: placed(passage, { name, description: purpose }, random) }];
}
