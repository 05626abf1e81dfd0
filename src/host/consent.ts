import type { ServerEntry } from '../core/config/entry';
import { digestOf, type Digest } from '../core/digest';
import { isJsonArray } from '../core/json';
import type { PolicyException } from '../core/policy/exceptions';
import { damaged, parseStored } from '../core/stored';
import { PRIVATE, readStore, updateStore } from './files';
import { homePath } from './home';

const VERSION = 1;

/** Consent to start one entry. Any edit to it, or to the inputs that it may ask for, needs consent again. */
export function launchGrant(entry: ServerEntry): Digest {
  return digestOf(['launch', entry.file.path, entry.name, entry.raw, JSON.stringify(entry.inputs)]);
}

export function exceptionGrant(policyFile: string, exception: PolicyException): Digest {
  return digestOf(['policy', policyFile, exception.terms]);
}

export function grantsFile(): string {
  return homePath('consents.json');
}

function parseGrants(text: string | undefined): Set<Digest> {
  if (text === undefined) return new Set();
  const { granted } = parseStored(text, VERSION, grantsFile());
  if (!isJsonArray(granted)) throw damaged(grantsFile(), 'it has no list of consents');
  return new Set(granted.filter((digest) => typeof digest === 'string'));
}

/** All that this user has agreed to, in the editor or the terminal. */
export function readGrants(): ReadonlySet<Digest> {
  return parseGrants(readStore(grantsFile()));
}

export function grant(digests: readonly Digest[]): Promise<void> {
  return updateStore(grantsFile(), PRIVATE, (text) => {
    const granted = [...new Set([...parseGrants(text), ...digests])].sort();
    return `${JSON.stringify({ version: VERSION, granted }, undefined, 2)}\n`;
  });
}
