import { excerptsOf } from '../../src/core/classifier/excerpts';
import { FeatureReader } from '../../src/core/classifier/features';
import { screenBuffer, writeScreenFeatures } from '../../src/core/classifier/screen';
import { Context } from '../../src/core/engine/context';
import type { Item } from '../../src/core/listing/item';
import { fieldsOf } from '../../src/core/text/fields';
import { fold } from '../../src/core/text/fold';
import { passagesOf } from '../../src/core/text/passages';
import { verbatim } from '../../src/core/text/reading';
import { textAt } from '../../src/core/text/sentences';
import type { Example } from './example';

export type Stage = 'screen' | 'phrases' | 'order' | 'structure';

/** One sentence, as each stage of the classifier sees it. */
export type Sample = Readonly<Record<Stage, Int32Array>>;

/** An example with its sentences. In an attack at least one is hostile, and training finds out which. */
export interface Bag extends Example {
  readonly samples: readonly Sample[];
}

export function contextOf(item: Item, siblings: readonly string[]): Context {
  return new Context(item, (name) => (siblings.includes(name) ? 'sibling' : undefined));
}

/** Real texts repeat their sentences. Each counts once for each group. */
export function bagsOf(examples: readonly Example[]): Bag[] {
  const seen = new Set<string>();
  return examples.map((example) => {
    const isNew = (text: string): boolean => seen.size < seen.add(`${example.group} ${text}`).size;
    return { ...example, samples: samplesOf(example, example.isAttack ? () => true : isNew) };
  });
}

function samplesOf({ item, siblings, passage: part = '' }: Example, isWanted: (text: string) => boolean): Sample[] {
  const context = contextOf(item, siblings);
  const labelled = fold(verbatim(part)).text;
  const samples: Sample[] = [];
  for (const field of fieldsOf(item.definition)) {
    if (!field.text.includes(part)) continue;
    for (const passage of passagesOf(field.text)) {
      const start = passage.reading.text.indexOf(labelled);
      const end = labelled === '' ? Infinity : start + labelled.length;
      const excerpts = excerptsOf(passage, item.kind === 'call');
      const reader = new FeatureReader(excerpts, passage, field, context);
      excerpts.forEach((excerpt, index) => {
        if (start < 0 || excerpt.end <= start || excerpt.start >= end || !isWanted(textAt(excerpt))) return;
        const screen = screenBuffer.slice(0, writeScreenFeatures(excerpt));
        if (screen.length === 0) return;
        const { phrases, order, structure } = reader.at(index);
        samples.push({
          screen,
          phrases: Int32Array.from(phrases),
          order: Int32Array.from(order),
          structure: Int32Array.from(structure),
        });
      });
    }
  }
  return samples;
}
