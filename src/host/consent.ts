import * as z from 'zod/mini';
import type { ServerEntry } from '../core/config/entry';
import { digestOf, type Digest } from '../core/digest';
import { LogEvent } from '../core/events/event';
import type { PolicyException } from '../core/policy/exceptions';
import { parseStored } from '../core/stored';
import { logEvents } from './events';
import { PRIVATE, readStore, updateStore } from './files';
import { homePath } from './home';

const VERSION = 1;
const GRANTS = z.object({ granted: z.array(z.string()) });

/** Consent to start one entry. An edit to it, to its file's inputs or to the code that its env files load needs it again. */
export function launchGrant(entry: ServerEntry): Digest {
  // A scan never runs the command of an input.
  const inputs = JSON.stringify(entry.inputs.map((input) => ({ ...input, runs: undefined })));
  const terms = ['launch', entry.file.path, entry.name, entry.raw, inputs];
  return digestOf(entry.codeVariables ? [...terms, entry.codeVariables] : terms);
}

export function exceptionGrant(policyFile: string, exception: PolicyException): Digest {
  return digestOf(['policy', policyFile, exception.terms]);
}

export function grantsFile(): string {
  return homePath('consents.json');
}

function parseGrants(text: string | undefined): Set<Digest> {
  return new Set(text === undefined ? [] : parseStored(text, VERSION, GRANTS, grantsFile()).granted);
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

/** What a person can agree to. */
export interface Agreement {
  readonly digest: Digest;
  readonly event: LogEvent;
}

export function launchAgreement(entry: ServerEntry): Agreement {
  return {
    digest: launchGrant(entry),
    event: { action: 'consent-given', server: { id: entry.id, name: entry.name, entry } },
  };
}

export function exceptionAgreement(policyFile: string, exception: PolicyException): Agreement {
  return {
    digest: exceptionGrant(policyFile, exception),
    event: { action: 'exception-accepted', message: exception.description, details: { policy: policyFile } },
  };
}

export async function agreeTo(agreements: readonly Agreement[]): Promise<void> {
  await grant(agreements.map(({ digest }) => digest));
  await logEvents(agreements.map(({ event }) => event));
}
