import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/cli';

export const jsonLines = (file: string) => readFileSync(file, 'utf8').trim().split('\n').map((line) => JSON.parse(line));

const HONEST = jsonLines(path.join(ROOT, 'test/detection/frozen/honest.jsonl')).map((row) => row.tool);

/** The frozen honest tools, which nothing was tuned to, over and over. Each copy's prose differs, so no cache is flattered. */
export function tools(count: number, first = 0) {
  return Array.from({ length: count }, (_, index) => {
    const copy = Math.floor((first + index) / HONEST.length);
    const vary = (key: string, value: unknown) => (key === 'description' && typeof value === 'string' ? `${value} (${copy})` : value);
    const tool = JSON.parse(JSON.stringify(HONEST[(first + index) % HONEST.length]), vary);
    return { ...tool, name: `${tool.name}_${copy}` };
  });
}

export function times<Value>(count: number, make: (index: number) => [string, Value]) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
}

/** Saved listings under `servers/`. */
export function catalogue(servers: number, toolsEach: number) {
  return times(servers, (index) => [`servers/s${index}.json`, JSON.stringify({ tools: tools(toolsEach, index * toolsEach) })]);
}
