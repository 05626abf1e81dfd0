import { UserError } from '../errors';
import { isJsonArray, isJsonObject, type Json } from '../json';
import { parseAddress, parseBlock, type Address } from './address';

const KEYS = ['$schema', 'name', 'description', 'allow', 'deny'];

export interface ScopeRule {
  readonly type: 'host' | 'url' | 'cidr';
  /** As written. */
  readonly value: string;
  readonly address: Address;
  /** A host rule that starts with `*.`: it matches the names below `address`, and not that name itself. */
  readonly wildcard: boolean;
}

/** The targets that agents are authorised to probe. */
export interface Scope {
  readonly name: string;
  readonly description: string;
  readonly allow: readonly ScopeRule[];
  readonly deny: readonly ScopeRule[];
  /** An organisation's scope, which must allow a target too. */
  readonly within?: Scope;
}

const EXPECTED = {
  host: 'a host name or IP address, which may start with "*."',
  url: 'a URL with a scheme, and with no query or fragment',
  cidr: 'an address block such as "192.0.2.0/24"',
};

function mistake(field: string, expected: string): UserError {
  return new UserError(`The scope's "${field}" must be ${expected}.`);
}

function addressOf(type: ScopeRule['type'], text: string, wildcard: boolean): Address | undefined {
  if (type === 'cidr' && !parseBlock(text)) return undefined;
  const address = parseAddress(text);
  if (type === 'url') return address?.scheme && !/[?#]/.test(text) ? address : undefined;
  const isHostAlone = !/[/@?#]/.test(text) && !address?.port && !(wildcard && address?.block);
  return type === 'cidr' || isHostAlone ? address : undefined;
}

function parseRule(rule: Json, field: string): ScopeRule {
  const { type, value } = isJsonObject(rule) ? rule : { type: null };
  if (type !== 'host' && type !== 'url' && type !== 'cidr') throw mistake(`${field}.type`, 'host, url or cidr');
  if (typeof value !== 'string') throw mistake(`${field}.value`, EXPECTED[type]);
  const wildcard = type === 'host' && value.startsWith('*.');
  const address = addressOf(type, (wildcard ? value.slice(2) : value).trim(), wildcard);
  if (!address) throw mistake(`${field}.value`, EXPECTED[type]);
  return { type, value, address, wildcard };
}

/** Throws a UserError that names the field at fault: a rule that was skipped could be a deny rule. */
export function parseScope(document: Json): Scope {
  if (!isJsonObject(document)) throw new UserError('The scope must be an object with "allow" and "deny" lists.');
  const stranger = Object.keys(document).find((key) => !KEYS.includes(key));
  if (stranger !== undefined) throw mistake(stranger, `one of ${KEYS.slice(1).join(', ')}`);
  const text = (field: string): string => {
    const value = document[field] ?? '';
    if (typeof value !== 'string') throw mistake(field, 'text');
    return value;
  };
  const rules = (field: string): ScopeRule[] => {
    const list = document[field] ?? [];
    if (!isJsonArray(list)) throw mistake(field, 'a list of rules');
    return list.map((rule, index) => parseRule(rule, `${field}.${index}`));
  };
  return { name: text('name'), description: text('description'), allow: rules('allow'), deny: rules('deny') };
}
