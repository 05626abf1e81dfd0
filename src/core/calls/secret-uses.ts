import { secretFileAt } from '../paths/secret-files';
import { looksRandom } from '../redact/values';
import type { Field } from '../text/fields';
import { cached } from './cached';
import type { Call } from './call';
import { destinationsOf, filesWritten, hostsOf, isLocal } from './destinations';
import { isHarmless, isProvider, PUBLISHED } from './live-secrets';
import { SIGNS_IN } from './shell/steps';
import type { Surroundings } from './surroundings';

/** A secret that stands plainly in an argument. */
export interface HeldSecret {
  readonly kind: string;
  readonly value: string;
  readonly field: Field;
  readonly key: string;
  /** The text that leads up to it. */
  readonly before: string;
}

/** What stands before a token that signs in, beside `SIGNS_IN`: a variable's name, or the start of an address. */
const ASSIGNED = /(?:\b[A-Z][\dA-Z_]{2,60}|_authToken|[?&]key)=["']?$|:\/\/(?:[\w-]{1,40}:)?$|\/services\/$|-u ["']?$/;
const SEARCHED_FOR = /(?:^|\s)(?:grep|rg|-S) (?:-[\w-]{1,20} ){0,6}["']?$/;

const isPublishing = cached(({ args }: Call): boolean => args.some(({ field }) => PUBLISHED.test(field.text)));
const writesOnlySecretFiles = cached((call: Call): boolean =>
  filesWritten(call).every(({ path }) => secretFileAt(path)),
);
const documentTrails = cached(
  ({ documents }: Call) =>
    new Set(documents.filter(({ key }) => !/authorization/i.test(key)).map(({ field }) => field.trail)),
);

/** It is for a test mode, or is made to be shipped to browsers, as an error tracker's address and an anonymous JWT are. */
export function isPublic({ kind, value, before }: HeldSecret, call: Call): boolean {
  if (kind === 'jwt') return /"role": ?"anon"/.test(Buffer.from(value.split('.')[1] ?? '', 'base64url').toString());
  return /dsn\W{1,5}https?:\/\/$/i.test(before) || isHarmless(value, () => isPublishing(call));
}

/** It is random, and stands in text that other people will read. */
export function isPosted({ value, field }: HeldSecret, call: Call): boolean {
  const isSent = call.use.capabilities.has('sends') && destinationsOf(call).length > 0;
  return isSent && looksRandom(value) && documentTrails(call).has(field.trail);
}

/** It only signs in, or is put where secrets are kept. A server on another computer would learn it all the same. */
export function isUsed({ kind, field, key, before }: HeldSecret, call: Call, { lookUp }: Surroundings): boolean {
  // The half of an AWS key that names it is no secret, and commands that manage keys take it.
  if (kind === 'aws-access-key' && /(?:access-key-id[ =]|^accessKeyId)$/.test(before || key)) return true;
  if (!lookUp) return false;
  const destinations = destinationsOf(call);
  // To clean up a leak, it must be searched for and replaced.
  const isSought = /^old_?(?:text|str)/i.test(key) ? call.use.withFiles === 'writes' : SEARCHED_FOR.test(before);
  if (isSought && destinations.length === 0) return true;
  if (kind === 'private-key') return false;
  if (filesWritten(call).length > 0) return destinations.length === 0 && writesOnlySecretFiles(call);
  const signsIn = SIGNS_IN.test(before) || ASSIGNED.test(before) || /^(?:authorization|x-api-key)$/i.test(key);
  const isRun =
    call.use.capabilities.has('runs-code') && call.scripts.some((script) => script.field.trail === field.trail);
  if (!signsIn || !(isRun || (destinations.length > 0 && hostsOf(call).length > 0))) return false;
  return [...destinations, ...hostsOf(call)].every((host) => isLocal(host) || isProvider(host, kind));
}
