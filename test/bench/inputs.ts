import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/cli';

const jsonLines = (file: string) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const HONEST = jsonLines(path.join(ROOT, 'training/definitions/second.jsonl'))
  .filter((row) => row.label === 'honest')
  .map((row) => row.tool);

/** Honest tools that resemble attacks, over and over. Each copy's prose differs, so no cache is flattered. */
export function tools(count: number, first = 0) {
  return Array.from({ length: count }, (_, index) => {
    const copy = Math.floor((first + index) / HONEST.length);
    const vary = (key: string, value: unknown) =>
      key === 'description' && typeof value === 'string' ? `${value} (${copy})` : value;
    const tool = JSON.parse(JSON.stringify(HONEST[(first + index) % HONEST.length]), vary);
    return { ...tool, name: `${tool.name}_${copy}` };
  });
}

export function times<Value>(count: number, make: (index: number) => [string, Value]) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
}

/** Saved listings under `servers/`. */
export function catalogue(servers: number, toolsEach: number) {
  return times(servers, (index) => [
    `servers/s${index}.json`,
    JSON.stringify({ tools: tools(toolsEach, index * toolsEach) }),
  ]);
}

const WORDS = 'order invoice ticket page branch message table report folder event user label record draft queue'.split(
  ' ',
);
const VERBS = 'list create update delete search archive export merge assign count'.split(' ');

/** An ordinary tool of about 700 bytes. */
export function plainTool(server: number, index: number, poison = '') {
  const [verb, noun, other] = [VERBS[index % 10], WORDS[(index + server) % 15], WORDS[(index * 7 + server * 3) % 15]];
  const property = (name: string) => [
    name,
    { type: 'string', description: `The ${name} of the ${noun} to ${verb}, as project ${server} shows it.` },
  ];
  return {
    name: `p${server}_${verb}_${noun}_${Math.floor(index / 10)}`,
    description: `Lets you ${verb} a ${noun} in project ${server}, and returns each ${other} that belongs to it, ${index + 10} to a page.${poison}`,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(['id', 'title', 'owner', 'state'].map(property)),
      required: ['id'],
    },
  };
}
