import { RULES } from '../catalogue/catalogue';
import { findingGroupsOf, passagesOfFindings, withRepeatsJoined, type FindingGroup } from '../catalogue/passages';
import { groupBy } from '../collections';
import { digestOf, type Digest } from '../digest';
import type { Finding } from '../findings/finding';
import { pointerOf } from '../json';
import { fingerprintOf, type Item } from '../listing/item';
import type { Mask } from '../listing/mask';
import { portableDigestOf } from '../listing/portable';
import { storedItem } from '../listing/stored';
import { redactSecrets } from '../redact/redact';

interface IgnoreTerms {
  readonly server: string;
  /** Relative to `toolvet.json`. Without it, any server of that name is meant. */
  readonly source?: string;
  readonly reason: string;
  /** The last day on which it holds, as YYYY-MM-DD. */
  readonly expires?: string;
}

/** Names one passage. This is the form that Toolvet writes. */
export interface PassageIgnore extends IgnoreTerms {
  readonly rules: readonly string[];
  readonly passage: Digest;
  /** The digest of each definition that holds it, by name. It lapses for one that changes. */
  readonly items: Readonly<Record<string, Digest>>;
}

/** Names all that one rule finds in one string, by the same fields as the JSON report. */
export interface RuleIgnore extends IgnoreTerms {
  readonly rule: string;
  readonly item: string;
  readonly pointer: string;
  /** It lapses when the definition no longer has this digest. */
  readonly digest: Digest;
}

export type Ignore = PassageIgnore | RuleIgnore;

export interface IgnoredGroup extends FindingGroup {
  readonly ignore: Ignore;
  /** With it, any others on the same terms: a passage takes one `RuleIgnore` for each rule that matches it. */
  readonly ignores: readonly Ignore[];
}

/** A server as its ignores know it. */
export interface IgnoreTarget {
  readonly name: string;
  /** A guard may know none. */
  readonly source?: string;
  readonly mask: Mask;
  /** It stands for the config entry, so that neither a guard nor a rotated secret ends an ignore. */
  readonly launch?: Item;
}

/** A change is settled by approving it, which moves the pin; an ignore would leave the pin behind. Nothing lifts a denial. */
export function canIgnore(rule: string): boolean {
  return !RULES.some(({ id, isChange, isDenial }) => id === rule && (isChange ?? isDenial));
}

/** The same in every clone. It holds no secret of a config entry, since it is published. */
export function publicDigestOf(item: Item, { mask, launch }: Pick<IgnoreTarget, 'mask' | 'launch'>): Digest {
  return portableDigestOf(item.kind === 'config' ? storedItem(launch ?? item) : item, mask);
}

/** The digest that 0.1.0 published for a definition. */
export function exactDigestOf(item: Item): Digest {
  return item.kind === 'config' ? digestOf(storedItem(item).definition) : fingerprintOf(item);
}

export function findingKey({ rule, item, path }: Finding): string {
  return JSON.stringify([rule, storedItem(item).name, redactSecrets(pointerOf(path))]);
}

function ruleIgnoreKey({ rule, item, pointer }: RuleIgnore): string {
  return JSON.stringify([rule, item, pointer]);
}

/** Whether it speaks of this finding, whatever has become of the definition. */
export function pointsAt(ignore: Ignore, group: FindingGroup): boolean {
  if ('passage' in ignore) return ignore.passage === group.passage;
  return group.findings.some((finding) => findingKey(finding) === ruleIgnoreKey(ignore));
}

export function ignoreFor(group: FindingGroup, server: IgnoreTarget, reason: string, expires?: string): PassageIgnore {
  const { rules, passage } = group;
  const items = Object.fromEntries(group.items.map((item) => [ignoreNameOf(item), publicDigestOf(item, server)]));
  return { server: server.name, source: server.source, rules, passage, items, reason, expires };
}

/** A tool goes by its bare name. */
function ignoreNameOf(item: Item): string {
  return [item.era, item.kind === 'tool' ? undefined : item.kind, storedItem(item).name].filter(Boolean).join(' ');
}

export function describeIgnore(ignore: Ignore): string {
  const [rules, items] =
    'passage' in ignore ? [ignore.rules, Object.keys(ignore.items)] : [[ignore.rule], [ignore.item]];
  return `${rules.join(', ')} on ${items.map((item) => `"${item}"`).join(', ')} of server "${ignore.server}"`;
}

export function namesServer(ignore: Ignore, server: Pick<IgnoreTarget, 'name' | 'source'>): boolean {
  return ignore.server === server.name && (!ignore.source || !server.source || ignore.source === server.source);
}

export function hasExpired(ignore: Ignore, today: string): boolean {
  return ignore.expires !== undefined && ignore.expires < today;
}

/** The one place where findings become groups and ignores are applied. `today` is YYYY-MM-DD. */
export function applyIgnores(
  findings: readonly Finding[],
  ignores: readonly Ignore[],
  server: IgnoreTarget,
  today: string,
): { readonly groups: FindingGroup[]; readonly ignored: IgnoredGroup[] } {
  const live = ignores.filter((ignore) => namesServer(ignore, server) && !hasExpired(ignore, today));
  if (live.length === 0) return { groups: findingGroupsOf(findings, server.mask), ignored: [] };
  const byRule = groupBy(
    live.filter((ignore) => 'rule' in ignore),
    ruleIgnoreKey,
  );
  const byPassage = groupBy(
    live.filter((ignore) => 'passage' in ignore),
    ({ passage }) => passage,
  );
  const ruleIgnoreOf = (finding: Finding): Ignore | undefined =>
    byRule
      .get(findingKey(finding))
      ?.find(({ digest }) => digest === exactDigestOf(finding.item) || digest === publicDigestOf(finding.item, server));
  const passageIgnoreOf = ({ passage, rules, item }: FindingGroup): Ignore | undefined =>
    byPassage
      .get(passage)
      ?.find(
        (ignore) =>
          rules.every((rule) => ignore.rules.includes(rule)) &&
          ignore.items[ignoreNameOf(item)] === publicDigestOf(item, server),
      );
  const byTerms = groupBy(findings, (finding) => {
    const ignore = ruleIgnoreOf(finding);
    return ignore && JSON.stringify([ignore.reason, ignore.expires]);
  });
  const ignoredByRule = [...byTerms].flatMap(([terms, alike]) => (terms ? findingGroupsOf(alike, server.mask) : []));
  const passages = groupBy(passagesOfFindings(byTerms.get(undefined) ?? [], server.mask), passageIgnoreOf);
  return {
    groups: withRepeatsJoined(passages.get(undefined) ?? []),
    ignored: [
      ...ignoredByRule.flatMap((group) => {
        const all = [...new Set(group.findings.flatMap((finding) => ruleIgnoreOf(finding) ?? []))];
        return all[0] ? { ...group, ignore: all[0], ignores: all } : [];
      }),
      ...[...passages].flatMap(([ignore, alike]) =>
        ignore ? withRepeatsJoined(alike).map((group) => ({ ...group, ignore, ignores: [ignore] })) : [],
      ),
    ],
  };
}
