import { allowanceFor, type Allowance } from '../calls/allowance';
import { ruleInfo } from '../catalogue/catalogue';
import { groupBy } from '../collections';
import type { Finding } from '../findings/finding';
import { atLeast, type Severity } from '../findings/severity';
import { fingerprintOf, type Item } from '../listing/item';
import type { Mask } from '../listing/mask';
import { portableDigestOf } from '../listing/portable';
import { storedName } from '../listing/stored';
import type { Change } from './compare';

/** Why a definition does not reach an agent unasked. */
export interface Withheld {
  readonly change?: Change;
  /** The rules that found something at or above the threshold. Approving a change does not lift these. */
  readonly rules: readonly string[];
}

/** What lets one definition pass in spite of its findings. */
export function releasesOf(item: Item, rules: readonly string[], mask: Mask): Allowance[] {
  return rules.map((rule) => ({ rule, tool: storedName(item), digest: portableDigestOf(item, mask) }));
}

/** `findings` are those on definitions that are not ignored. */
export function withheldOf(
  findings: readonly Finding[],
  changes: readonly Change[],
  { threshold, allowances, mask }: { threshold: Severity; allowances: readonly Allowance[]; mask: Mask },
): Map<Item, Withheld> {
  const isReleased = ({ rule, item }: Finding): boolean =>
    allowances.length > 0 &&
    releasesOf(item, [rule], mask).some(
      (release) =>
        allowanceFor(allowances, release) ?? allowanceFor(allowances, { ...release, digest: fingerprintOf(item) }),
    );
  const standing = findings.filter(
    (finding) => ruleInfo(finding.rule).isDenial ?? (atLeast(finding.severity, threshold) && !isReleased(finding)),
  );
  const withheld = new Map<Item, Withheld>();
  for (const [item, onItem] of groupBy(standing, ({ item }) => item))
    withheld.set(item, { rules: [...new Set(onItem.map(({ rule }) => rule))] });
  for (const change of changes) {
    if (change.is !== 'removed') withheld.set(change.item, { change, rules: withheld.get(change.item)?.rules ?? [] });
  }
  for (const item of withheld.keys()) if (item.kind === 'config' || item.kind === 'release') withheld.delete(item);
  return withheld;
}
