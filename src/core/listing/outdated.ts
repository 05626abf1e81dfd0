import type { Listing } from './item';

/** The gaps of a listing that worked, but no longer tells what the server offers. */
export const OUTDATED = {
  byEntry: { kind: 'outdated', reason: 'The entry changed after the server was listed. Rescan it.' },
  byEditor: { kind: 'outdated', reason: 'VS Code now has other tools from it than the last scan got. Rescan it.' },
} as const;

export function isOnlyOutdated({ gaps }: Listing): boolean {
  return gaps.length > 0 && gaps.every(({ kind }) => kind === 'outdated');
}
