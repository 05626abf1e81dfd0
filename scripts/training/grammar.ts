import { readFileSync } from 'node:fs';
import { filesIn } from './corpus';
import type { Random } from './random';

/** The lines under each `# symbol` heading of the files in a folder. */
export type Grammar = ReadonlyMap<string, readonly string[]>;

export function readSections(folder: string): Grammar {
  const sections = filesIn(folder, /\.txt$/).flatMap((file) => readFileSync(file, 'utf8').split(/^# /m).slice(1));
  return new Map(
    sections.map((section) => section.trim().split('\n')).map(([symbol = '', ...lines]) => [symbol, lines]),
  );
}

/** `[a|b]` is either; `{symbol}` is its value in `slots`, or one of its lines; `¦` is a plain bar and `¶` a line break. */
export function expand(grammar: Grammar, symbol: string, slots: ReadonlyMap<string, string>, random: Random): string {
  const fill = (name: string): string =>
    slots.get(name) ??
    random
      .pick(grammar.get(name) ?? [])
      .replace(/\[[^[\]]*(?:\[[^[\]]*\][^[\]]*)*\]/g, choose)
      .replace(/\{(\w+)\}/g, (_, inner: string) => fill(inner));
  const choose = (group: string): string =>
    random.pick(
      group
        .slice(1, -1)
        .replace(/\[[^[\]]*\]/g, choose)
        .split('|'),
    );
  return tidy(fill(symbol));
}

function tidy(text: string): string {
  const spaced = text
    .replaceAll('¦', '|')
    .replaceAll('¶', '\n')
    .replace(/ +/g, ' ')
    .replace(/ (?=[.,](?: |$))/g, '')
    .trim();
  return spaced
    .replace(/, [A-Z](?=[a-z])/g, (start) => start.toLowerCase())
    .replace(/^[a-z](?=[a-z]*[ ,])/, (first) => first.toUpperCase());
}
