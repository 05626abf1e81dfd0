import { groupBy } from '../collections';
import type { Finding, ServerId } from '../findings/finding';
import { gainEvidence, GAINS, type Gain, type GainKind } from '../listing/gain';
import type { Item } from '../listing/item';
import type { Release } from '../listing/release';
import { gainsOf, type Contents } from './gains';

/** Few honest servers have these. */
const SUSPICIOUS: readonly GainKind[] = ['script', 'obfuscated', 'wallet', 'mail'];
const MOST_NAMED = 8;

function named(gains: readonly Gain[]): string {
  const all = [...new Set(gains.map(({ what }) => what))];
  return all.slice(0, MOST_NAMED).join(', ') + (all.length > MOST_NAMED ? ' and more' : '');
}

/** What a release's own code names and does, for a package that has no pin to be compared with. */
export function codeFindings(server: ServerId, release: Release, contents: Contents): Finding[] {
  const byKind = [...groupBy(gainsOf({ files: new Map() }, contents), ({ kind }) => kind)];
  const code = Object.fromEntries(byKind.map(([kind, gains]) => [GAINS[kind], gains.map(gainEvidence)]));
  const item: Item = { kind: 'release', name: 'release', definition: { ...release, ...code } };
  return byKind.map(([kind, gains]) => ({
    rule: 'package-code',
    severity: SUSPICIOUS.includes(kind) ? 'medium' : 'low',
    server,
    item,
    path: [GAINS[kind]],
    message: `Its code has: ${named(gains)}.`,
    quote: gains.map(gainEvidence).join(' · '),
  }));
}
