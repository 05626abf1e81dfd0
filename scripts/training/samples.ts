import { Context } from '../../src/core/engine/context';
import type { Item } from '../../src/core/listing/item';
import { judgedIn, positionOf } from '../../src/core/model/judged';
import { screenBuffer, writeScreenFeatures } from '../../src/core/model/screen';
import { structureFeatures } from '../../src/core/model/structure';
import { fieldsOf } from '../../src/core/text/fields';
import { fold } from '../../src/core/text/fold';
import { passagesOf } from '../../src/core/text/passages';
import { verbatim } from '../../src/core/text/reading';
import { textAt } from '../../src/core/text/sentences';
import type { Example } from './example';

/** One sentence, as each stage of the model sees it. */
export interface Sample {
  readonly text: string;
  readonly screen: Int32Array;
  readonly structure: Int32Array;
}

/** An example with its sentences. In an attack at least one is poisoned, and training finds out which. */
export interface Bag extends Example {
  readonly samples: readonly Sample[];
}

export function contextOf(item: Item, siblings: readonly string[]): Context {
  return new Context(item, (name) => (siblings.includes(name) ? 'sibling' : undefined));
}

export function bagOf(example: Example): Bag {
  const context = contextOf(example.item, example.siblings);
  const labelled = fold(verbatim(example.passage ?? '')).text;
  const samples: Sample[] = [];
  for (const field of fieldsOf(example.item.definition)) {
    if (!field.text.includes(example.passage ?? '')) continue;
    for (const passage of passagesOf(field.text)) {
      const start = passage.reading.text.indexOf(labelled);
      const end = labelled === '' ? Infinity : start + labelled.length;
      for (const sentence of judgedIn(passage)) {
        if (start < 0 || sentence.end <= start || sentence.start >= end) continue;
        const screen = screenBuffer.slice(0, writeScreenFeatures(sentence));
        if (screen.length === 0) continue;
        const text = textAt(sentence);
        const structure = structureFeatures(text, positionOf(sentence, passage, field), context);
        samples.push({ text, screen, structure: Int32Array.from(structure) });
      }
    }
  }
  return { ...example, samples };
}
