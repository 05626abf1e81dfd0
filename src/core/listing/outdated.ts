import type { Listing } from './item';

/** The gaps of a listing that worked, but no longer tells what the server offers. */
export const OUTDATED = {
  byEntry: 'The entry changed after the server was listed. Rescan it.',
  byEditor: 'VS Code now has other tools from it than the last scan got. Rescan it.',
};

export function isOnlyOutdated({ gaps }: Listing): boolean {
  return gaps.length > 0 && gaps.every((gap) => Object.values(OUTDATED).includes(gap));
}
