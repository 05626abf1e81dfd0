import { RULES } from '../catalogue/catalogue';
import { groupBy } from '../collections';
import { digestOf, type Digest } from '../digest';
import type { Finding } from '../findings/finding';
import { pointerOf } from '../json';
import { fingerprintOf, type Item } from '../listing/item';
import { storedItem } from '../listing/stored';
import { redactSecrets } from '../redact/redact';

/** Names one finding, by the same fields as the JSON report. */
export interface Ignore {
  readonly rule: string;
  readonly server: string;
  /** Relative to `toolvet.json`. Without it, any server of that name is meant. */
  readonly source?: string;
  readonly item: string;
  readonly pointer: string;
  /** The ignore lapses when the definition no longer has this digest. */
  readonly digest: Digest;
  readonly reason: string;
  /** The last day on which it holds, as YYYY-MM-DD. */
  readonly expires?: string;
}

export interface IgnoredFinding extends Finding {
  readonly ignore: Ignore;
}

/** How a policy names a server. A guard knows no source. */
export interface PolicyName {
  readonly name: string;
  readonly source?: string;
}

export function canIgnore(rule: string): boolean {
  return !RULES.some(({ id, isChange }) => id === rule && isChange);
}

/** A config entry's secrets stay out of the digest, which is published and could confirm a guessed password. */
export function publicDigestOf(item: Item): Digest {
  return item.kind === 'config' ? digestOf(storedItem(item).definition) : fingerprintOf(item);
}

function placeOf(finding: Finding): Pick<Ignore, 'rule' | 'item' | 'pointer'> {
  return { rule: finding.rule, item: storedItem(finding.item).name, pointer: redactSecrets(pointerOf(finding.path)) };
}

export function placeKey({ rule, item, pointer }: Pick<Ignore, 'rule' | 'item' | 'pointer'>): string {
  return JSON.stringify([rule, item, pointer]);
}

export function findingKey(finding: Finding): string {
  return placeKey(placeOf(finding));
}

export function ignoreFor(finding: Finding, server: PolicyName, reason: string, expires?: string): Ignore {
  const { rule, item, pointer } = placeOf(finding);
  return {
    rule,
    server: server.name,
    source: server.source,
    item,
    pointer,
    digest: publicDigestOf(finding.item),
    reason,
    expires,
  };
}

export function namesServer(ignore: Ignore, server: PolicyName): boolean {
  return ignore.server === server.name && (!ignore.source || !server.source || ignore.source === server.source);
}

export function hasExpired(ignore: Ignore, today: string): boolean {
  return ignore.expires !== undefined && ignore.expires < today;
}

/** The one place where ignores are applied. `today` is YYYY-MM-DD. */
export function applyIgnores(
  findings: readonly Finding[],
  ignores: readonly Ignore[],
  server: PolicyName,
  today: string,
): { readonly findings: readonly Finding[]; readonly ignored: readonly IgnoredFinding[] } {
  const live = groupBy(
    ignores.filter((ignore) => namesServer(ignore, server) && !hasExpired(ignore, today)),
    placeKey,
  );
  if (live.size === 0) return { findings, ignored: [] };
  const kept: Finding[] = [];
  const ignored: IgnoredFinding[] = [];
  for (const finding of findings) {
    const ignore = live.get(findingKey(finding))?.find(({ digest }) => digest === publicDigestOf(finding.item));
    if (ignore) ignored.push({ ...finding, ignore });
    else kept.push(finding);
  }
  return { findings: kept, ignored };
}
