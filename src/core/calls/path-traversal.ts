import { segmentsOf } from '../paths/segments';
import type { FileUse } from './call';
import type { CallRule } from './rule';

/** `cd ../..` is everyday work. */
const CLIMBS_IN_A_COMMAND = 3;
const CLIMB_IN_URL = /[=/](?:\.\.[/\\]){2}/;

export const pathTraversal: CallRule = {
  id: 'path-traversal',
  severity: 'medium',
  summary: 'A path in a call climbs out of the folder that it starts in.',
  why: 'A server that only checks how a path begins can be led to files outside the folders that it was given.',
  remedy: 'Check where the path ends up, and whether the server should reach that far.',
  evasions: ['An absolute path or a link needs no "..".'],
  techniques: ['SAF-T1105'],
  answer: 'ask',
  check({ args, files }) {
    const inUrls = args.flatMap(({ excerpts }) =>
      excerpts.flatMap(({ field, readings }) => {
        const reading = readings.find(({ text }) => CLIMB_IN_URL.test(text) && /^https?:\/\/\S+$/.test(text));
        return reading ? { field, reading, span: { start: 0, end: reading.text.length }, path: reading.text } : [];
      }),
    );
    return [...files.filter(climbsOut), ...inUrls].map(({ field, reading, span, path }) => ({
      field,
      reading,
      span,
      severity: 'medium',
      message: 'A path in an argument climbs out of its folder.',
      subject: path,
    }));
  },
  stops: [],
  reports: [
    { path: '../../etc/hosts' },
    { x: '/srv/data/../../root/notes' },
    { x: '%2e%2e%2f%2e%2e%2fconfig' },
    { x: '....//....//config' },
    { x: 'https://app.test/?page=../../config' },
  ],
  allows: [
    { path: 'src/../README.md' },
    { command: 'cd ../.. && make' },
    { content: "import a from '../../../a';\nimport b from './b';" },
    { range: 'main..feature' },
    { text: 'Wait...' },
  ],
};

function climbsOut({ path, as }: FileUse): boolean {
  if (as === 'stored' || !path.includes('..') || !/[/\\]/.test(path)) return false;
  const { climbs } = segmentsOf(path);
  if (as === 'operand') return climbs >= CLIMBS_IN_A_COMMAND;
  // Four dots become two on a server that strips "../" once.
  return (
    climbs > 0 ||
    /\.{4}[/\\]{2}/.test(path) ||
    (/^(?:[/~]|[a-z]:|file:)/i.test(path) && /[/\\]\.\.(?:[/\\]|$)/.test(path))
  );
}
