import { isJsonArray, isJsonObject, type Json } from '../json';
import type { ServerMap } from './server-maps';

// A file within the size limit can still hold millions of tiny entries or words, each of which costs memory to judge.

const MOST_SERVERS = 10_000;
const MOST_WORDS = 250_000;

/** Which limit a file's servers are past, if any. */
export function excessIn(maps: readonly ServerMap[]): string | undefined {
  const entries = maps.flatMap((map) => map.entries ?? []);
  if (entries.length > MOST_SERVERS) return 'The file has more than the limit of 10,000 servers.';
  let words = 0;
  const fits = (value: Json): boolean => {
    if (typeof value === 'string') {
      const separators = /[ \t]+|[\n\r|&;()`=${@"',?]|:\/\//g;
      while (words < MOST_WORDS && separators.test(value)) words++;
    }
    const children = isJsonArray(value) ? value : isJsonObject(value) ? Object.values(value) : [];
    return ++words <= MOST_WORDS && children.every(fits);
  };
  return entries.every(([, entry]) => fits(entry))
    ? undefined
    : 'The file’s servers hold more than the limit of 250,000 values and words.';
}
