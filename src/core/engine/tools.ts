import type { Place } from '../findings/finding';
import { isJsonObject } from '../json';
import type { Item } from '../listing/item';
import { clip } from '../phrases';
import type { Subject } from './rule';

export interface ServedTool {
  readonly subject: Subject;
  readonly item: Item;
}

export function toolsOf({ items }: Subject): Item[] {
  return items.filter(({ kind }) => kind === 'tool');
}

export function servedBy(subjects: readonly Subject[]): ServedTool[] {
  return subjects.flatMap((subject) => toolsOf(subject).map((item) => ({ subject, item })));
}

export function placeOfName({ subject, item }: ServedTool): Place {
  const isNamed = isJsonObject(item.definition) && item.definition.name === item.name;
  return {
    server: subject.id,
    item,
    ...(isNamed ? { path: ['name'], span: { start: 0, end: item.name.length } } : { path: [] }),
  };
}

/** For messages: "read_file on files". */
export function labelOf({ subject, item }: ServedTool): string {
  return `${clip(item.name, 64)} on ${clip(subject.name, 64)}`;
}
