import { parseAddress, parseBlock, type Address, type Block } from './address';
import type { Scope, ScopeRule } from './scope';

export interface ScopeVerdict {
  readonly allowed: boolean;
  /** A deny rule matched, as opposed to no rule at all. */
  readonly denied: boolean;
  /** It names the rule that decided, and repeats nothing of the target. */
  readonly reason: string;
}

const LOOPBACK = ['127.0.0.0/8', '::1/128'];
const LOCALHOST = ['127.0.0.1/32', '::1/128'];

function blocksOf(texts: readonly string[]): Block[] {
  return texts.map(parseBlock).filter((block) => block !== undefined);
}

function contains([outer, outerLength]: Block, [inner, innerLength]: Block): boolean {
  return outer.kind() === inner.kind() && outerLength <= innerLength && inner.match(outer, outerLength);
}

/** A path's segments as sent, and as a server may read them: decoded, without parameters, and with dots resolved again. */
function readingsOf(path: string): [string[], string[]] {
  const decode = (text: string, pattern: RegExp): string =>
    text.replace(pattern, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  const strict = decode(path, /%([46][\da-f]|[57][\da]|3\d|2[de]|5f|7e)/gi)
    .split('/')
    .slice(1);
  const loose: string[] = [];
  for (const written of decode(decode(path, /%([\da-f]{2})/gi), /%([\da-f]{2})/gi).split(/[/\\]/)) {
    const [segment = ''] = written.split(';');
    if (segment === '..') loose.pop();
    else if (segment !== '' && segment !== '.') loose.push(segment);
  }
  return [strict.at(-1) === '' ? strict.slice(0, -1) : strict, loose];
}

function startsWith(segments: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((segment, index) => segment === segments[index]);
}

function hostMatches({ address, wildcard }: ScopeRule, target: Address): boolean {
  if (address.block) return target.block !== undefined && contains(address.block, target.block);
  return wildcard ? target.host.endsWith(`.${address.host}`) : target.host === address.host;
}

/** Every reading of the target must lie inside the rule. */
function allows(rule: ScopeRule, target: Address): boolean {
  if (!hostMatches(rule, target)) return false;
  if (rule.type !== 'url') return true;
  const prefixes = readingsOf(rule.address.path ?? '/');
  const inside = readingsOf(target.path ?? '/').every((segments, reading) =>
    startsWith(segments, prefixes[reading] ?? []),
  );
  return inside && target.scheme === rule.address.scheme && target.port === rule.address.port;
}

/** Any reading of the target is enough, and what the target leaves unsaid may be what the rule says. */
function denies(rule: ScopeRule, target: Address): boolean {
  const { block, scheme, port, path = '/' } = rule.address;
  const reach = target.block ? [target.block] : target.host === 'localhost' ? blocksOf(LOCALHOST) : [];
  const touches = block && reach.some((other) => contains(block, other) || contains(other, block));
  if (!touches && !hostMatches(rule, target)) return false;
  if (rule.type !== 'url') return true;
  const prefixes = readingsOf(path.toLowerCase());
  const inside = readingsOf((target.path ?? '/').toLowerCase()).some((segments, reading) =>
    startsWith(segments, prefixes[reading] ?? []),
  );
  return inside && (target.scheme ?? scheme) === scheme && (target.port ?? port) === port;
}

function isLoopback({ host, block }: Address): boolean {
  return block ? blocksOf(LOOPBACK).some((loopback) => contains(loopback, block)) : host === 'localhost';
}

/** Deny wins; then loopback and the allow rules pass; all else is refused. It looks nothing up. */
export function checkTarget(scope: Scope | undefined, text: string): ScopeVerdict {
  const target = parseAddress(text);
  const verdict = (allowed: boolean, reason: string): ScopeVerdict => ({ allowed, denied: false, reason });
  if (!target) return verdict(false, 'The target cannot be read as one URL, host, IP address or CIDR block.');
  const deny = scope?.deny.find((rule) => denies(rule, target));
  if (deny) return { allowed: false, denied: true, reason: `It matches the deny rule ${deny.type} ${deny.value}.` };
  const outer = scope?.within && checkTarget(scope.within, text);
  if (outer?.allowed === false) return outer;
  if (isLoopback(target)) return verdict(true, 'Loopback is allowed unless a rule denies it.');
  const allow = scope?.allow.find((rule) => allows(rule, target));
  if (allow) return verdict(true, `It matches the allow rule ${allow.type} ${allow.value}.`);
  return verdict(
    false,
    scope ? 'No allow rule of the scope matches it.' : 'No scope is set, so only loopback is allowed.',
  );
}
