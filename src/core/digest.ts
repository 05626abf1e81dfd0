import crypto from 'node:crypto';
import { isJsonArray, type Json } from './json';

/** `sha256:` and 64 hexadecimal digits. */
export type Digest = string;

/**
 * The RFC 8785 form. A server can send two things that the RFC refuses, and refusing to hash them would let it dodge
 * its pins: lone surrogates are escaped, and numbers that overflow a double become `1e999`.
 */
export function canonical(value: Json): string {
  if (typeof value === 'number' && !Number.isFinite(value)) return value > 0 ? '1e999' : '-1e999';
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (isJsonArray(value)) return `[${value.map(canonical).join(',')}]`;
  let members = '';
  for (const key of Object.keys(value).sort()) {
    const member = value[key];
    if (member !== undefined) members += `${members && ','}${JSON.stringify(key)}:${canonical(member)}`;
  }
  return `{${members}}`;
}

export function digestOf(value: Json): Digest {
  return `sha256:${crypto.createHash('sha256').update(canonical(value)).digest('hex')}`;
}
