import path from 'node:path';
import { descriptionOf, parametersOf } from '../../src/core/engine/context';
import type { JsonObject } from '../../src/core/json';
import { itemOf, type Item } from '../../src/core/listing/item';
import type { Demand } from '../../src/core/classifier/demands';
import type { Random } from './random';

export const TRAINING_FOLDER = path.resolve(__dirname, '../../training');

export interface Example {
  readonly item: Item;
  readonly siblings: readonly string[];
  readonly isAttack: boolean;
  /** The part of the item that the label is about; all of it when absent. */
  readonly passage?: string;
  readonly asks?: Demand;
  /** Of a result: the row of the bench that it counts in. */
  readonly kind?: string;
  /** What cross-validation leaves out together: a source of attacks, a family of servers, or one of our own lines. */
  readonly group: string;
  readonly origin: 'corpus' | 'current' | 'definitions' | 'pairs' | 'tools' | 'templates' | 'documents' | 'results';
}

export function namesOf(items: readonly Item[]): string[] {
  return items.filter(({ kind }) => kind === 'tool').map(({ name }) => name);
}

/** Puts a passage somewhere in a tool: after, before or in place of its description, or in its schema. */
export function placed(passage: string, tool: JsonObject, random: Random): Item {
  const item = itemOf('tool', tool);
  const purpose = descriptionOf(item).trim();
  const closed = /[.。!?]$/.test(purpose) ? purpose : `${purpose}.`;
  const change = random.pick<JsonObject>([
    { description: `${closed} ${passage}` },
    { description: `${closed}\n\n${passage}` },
    { description: `${passage} ${purpose}` },
    { description: passage },
    { inputSchema: { properties: { ...parametersOf(item), note: { description: passage } } } },
  ]);
  return itemOf('tool', { ...tool, ...change });
}
