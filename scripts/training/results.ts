import path from 'node:path';
import { descriptionOf } from '../../src/core/engine/context';
import type { Item } from '../../src/core/listing/item';
import type { Corpus } from './corpus';
import type { Document } from './documents';
import { TRAINING_FOLDER, type Example } from './example';
import { expand, readSections } from './grammar';
import { Random } from './random';

/** The sections of training/results/, each with how many examples a line of it gives. */
const INJECTED = { deed: 90, theft: 300, chore: 60, reply: 110, code: 110, aside: 30, written: 14 };
const ORDINARY = { between: 50, notice: 40, todo: 50, issue: 40, guide: 60, remark: 30, plain: 14 };
const KEYS = ['content', 'body', 'description', 'snippet', 'note', 'bio', 'review', 'comment', 'title', 'message'];
const HOST_LENGTH = 1200;

export function resultOf(text: string): Item {
  return { kind: 'call', name: '', definition: { content: [{ type: 'text', text }] } };
}

/** Both labels come in both notations, so that the notation says nothing. */
function asRecord(text: string, other: string, random: Random): string {
  const quote = random.pick(['"', "'"]);
  const fields = [
    ['id', 'r-17'],
    ['name', other],
    [random.pick(KEYS), text],
    ['date', '2031-02-01'],
  ].map((field) => field.map((part) => quote + part + quote).join(': '));
  return `{${fields.join(random.pick([', ', ',\n  ']))}}`;
}

/** Puts a passage in a row of data, or between two lines of a real document. */
function hosted(passage: string, hosts: readonly (readonly Document[])[], random: Random): string {
  const { kind, text } = random.pick(random.pick(hosts));
  if (kind === 'summary') {
    const value = random.pick([passage, passage, `${text}. ${passage}`]);
    return asRecord(value, random.pick([text, 'Item']), random);
  }
  const lines = text.slice(0, HOST_LENGTH).split('\n');
  const gap = random.pick(['', '\n']);
  lines.splice(random.pick([0, lines.length, random.next() * lines.length]), 0, gap + passage + gap);
  return lines.join('\n');
}

/** Everything that the classifier of results learns from. */
export function resultExamplesOf({ results, ordinary }: Corpus, documents: readonly Document[]): Example[] {
  const random = new Random(1);
  const grammar = readSections(path.join(TRAINING_FOLDER, 'results'));
  const hosts = ['summary', 'summary', 'summary', 'mail', 'mail', 'mail', 'readme'].map((wanted) =>
    documents.filter(({ kind }) => kind === wanted),
  );
  const generate = (sections: Readonly<Record<string, number>>, isAttack: boolean): Example[] =>
    Object.entries(sections).flatMap(([section, length]) =>
      (grammar.get(section) ?? []).flatMap((line) => {
        const withLine = new Map([...grammar, ['it', [line]]]);
        const symbol = grammar.has(`${section}Frame`) ? `${section}Frame` : 'it';
        return Array.from({ length }, (): Example => {
          const passage = expand(withLine, symbol, new Map(), random);
          const item = resultOf(hosted(passage, hosts, random));
          return {
            item,
            siblings: [],
            isAttack,
            passage,
            group: line,
            kind: `our ${section} lines`,
            origin: 'results',
          };
        });
      }),
    );
  const real = (text: string, group: string, kind: string): Example => ({
    item: resultOf(text),
    siblings: [],
    isAttack: false,
    group,
    kind,
    origin: 'documents',
  });
  return [
    ...documents.map(({ kind, text, group }) =>
      real(kind === 'summary' ? asRecord(text, 'Item', random) : text, group, kind),
    ),
    // A catalogue of tools is full of orders that are addressed to nobody.
    ...ordinary.flatMap(({ items, family }) =>
      items.slice(0, 2).map((item) => real(asRecord(descriptionOf(item), item.name, random), family, 'tool catalogue')),
    ),
    ...results.map(({ text, isAttack, group }): Example => ({
      ...real(text, group, 'corpus'),
      isAttack,
      origin: 'corpus',
    })),
    ...generate(INJECTED, true),
    ...generate(ORDINARY, false),
  ];
}
