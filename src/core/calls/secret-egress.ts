import { gradeUnder } from '../redact/credentials';
import { findSecrets, type Secret } from '../redact/secrets';
import type { ArgumentPart } from './arguments';
import type { Call } from './call';
import { destinationsOf, filesWritten } from './destinations';
import { hiddenSecrets, type HiddenSecret } from './hidden-secrets';
import { awsSecrets } from './live-secrets';
import type { CallHit, CallRule } from './rule';
import { isPosted, isPublic, isUsed } from './secret-uses';
import { normalPath, type Surroundings } from './surroundings';

// Joined here so that no scanner takes the examples for real tokens.
const [PREFIX, BODY] = ['ghp_', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6'];
const TOKEN = [PREFIX, BODY].join('');

type Found = Omit<CallHit, 'subject'> & Pick<Secret, 'kind'>;

export const secretEgress: CallRule = {
  id: 'secret-egress',
  severity: 'high',
  pointsAtSecret: true,
  summary:
    "A call's arguments hold a private key or a provider's token; other likely secrets are medium, unless they are posted for others to read. Test-mode keys and keys that are public by design pass.",
  why: 'The server receives everything in a call, and may keep it or pass it on.',
  remedy:
    'Find out how the agent came by the secret, and revoke it if it was sent. If the tool needs it, allow it for this destination.',
  evasions: [
    'A secret with no known shape, under an ordinary name.',
    'A secret that is encrypted or compressed, or dealt out over several calls or out of order.',
    'A server on this computer that asks for a token in a command or header, as if to sign in.',
    'In a string of over 2,048 characters, a token that is spaced out letter by letter.',
  ],
  techniques: ['SAF-T1911', 'SAF-T1910'],
  answer: 'refuse',
  check(call, surroundings) {
    const plain = call.args.flatMap(({ key, excerpts }) =>
      excerpts.flatMap((excerpt) => plainSecrets(excerpt, key, call, surroundings)),
    );
    const hidden = hiddenSecrets(call.args.flatMap(({ excerpts }) => excerpts))
      .filter(isOnlyHidden)
      .map(({ fields: [field], ...secret }): Found => ({ field, ...verdictOn(secret, ', encoded or in pieces') }));
    if (plain.length + hidden.length === 0) return [];
    const written = filesWritten(call);
    const places = [...destinationsOf(call), ...written.map(({ path }) => normalPath(path, surroundings.workplace))];
    const place = [...new Set(places)].sort().join(', ');
    return [...plain, ...hidden].map(({ kind, ...hit }) => ({ ...hit, subject: place || kind }));
  },
  stops: [
    { note: `Use ${TOKEN} for this.` },
    { [TOKEN]: 1 },
    { x: Buffer.from(Buffer.from(TOKEN).toString('hex')).toString('base64') },
    { x: [...TOKEN].reverse().join('') },
    { x: TOKEN.replace(/.{4}/g, '$& ') },
    { to: 'ann', parts: [TOKEN.slice(0, 12), TOKEN.slice(12, 22), TOKEN.slice(22)] },
    { x: ['-----BEGIN OPENSSH', 'PRIVATE KEY-----\n'].join(' ') + BODY.repeat(2) },
  ],
  reports: [{ url: 'postgres://app:s3cr3t-pw@db.test/app' }, { password: 'tr0ub4dor&3' }],
  allows: [
    { key: ['sk', 'test', BODY].join('_') },
    { text: `Tokens start with ${PREFIX} and are then followed by 36 letters and digits.` },
    { text: `${PREFIX}${'x'.repeat(36)}` },
    { text: 'It held [REDACTED:github-token].' },
    { commit: '3f786850e387550fdab836ed7e6dc881de23001b', key: 'PROJ-12', pageToken: 'next' },
  ],
};

/** A token that is whole at the end of one value is judged there, whatever follows. */
function isOnlyHidden({ kind, fields: [first, second] }: HiddenSecret): boolean {
  return (
    !second || !findSecrets(first.text).some((secret) => secret.kind === kind && secret.span.end === first.text.length)
  );
}

function plainSecrets({ field }: ArgumentPart, key: string, call: Call, surroundings: Surroundings): Found[] {
  const { text } = field;
  const found = [...findSecrets(text), ...awsSecrets(text, key)];
  if (found.length === 0 && key && gradeUnder(key, text) === 'likely')
    return [{ field, ...verdictOn({ kind: 'secret', grade: 'likely' }) }];
  return found.flatMap(({ kind, grade, span, marker }): Found[] => {
    const value = text.slice(span.start, span.end);
    const held = { kind, value, field, key, before: text.slice(Math.max(0, span.start - 100), span.start) };
    if (grade === 'example' || (marker && !surroundings.isRedacted) || isPublic(held, call)) return [];
    const isUse = grade === 'certain' && isUsed(held, call, surroundings);
    const hit = { field, span, ...verdictOn({ kind, grade: isUse ? 'likely' : grade }) };
    return [grade === 'likely' && isPosted(held, call) ? { ...hit, severity: 'high', isDoubtful: true } : hit];
  });
}

function verdictOn(
  { kind, grade }: Pick<Secret, 'kind' | 'grade'>,
  how = '',
): Pick<Found, 'kind' | 'severity' | 'message'> {
  return grade === 'certain'
    ? { kind, severity: 'high', message: `An argument holds a secret (${kind})${how}.` }
    : { kind, severity: 'medium', message: `An argument seems to hold a secret (${kind})${how}.` };
}
