import { digestOf } from '../digest';
import { PROVIDERS } from './providers';
import { ending, matchesOf, type Grade, type Secret } from './secret';

const GRADE_OF_KIND = new Map<string, Grade>([
  ...['private-key', ...Object.keys(PROVIDERS)].map((kind) => [kind, 'certain'] as const),
  ...['jwt', 'authorization', 'url-credentials', 'secret'].map((kind) => [kind, 'likely'] as const),
  ['example-token', 'example'],
  ['email', 'personal'],
  ['card', 'personal'],
]);

const MARKER = /\[REDACTED:([a-z-]{1,30})(?:#[\da-f]{4})?\]/g;

/** Given the `value`, the marker has a tag that shows when it changes, and is too short to identify it. */
export function markerOf(kind: string, value?: string): string {
  return `[REDACTED:${kind}${value === undefined ? '' : `#${digestOf(value).slice(-4)}`}]`;
}

/** Only our own kinds count, so nothing can hide inside an imitation. */
export function markers(text: string): Secret[] {
  return matchesOf(MARKER, text).flatMap((match) => {
    const [whole, kind = ''] = match;
    const grade = GRADE_OF_KIND.get(kind);
    return grade ? { ...ending(match, whole.length, kind, grade), marker: true } : [];
  });
}
