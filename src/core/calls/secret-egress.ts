import { gradeUnder } from '../redact/credentials';
import { findSecrets, type Secret } from '../redact/secrets';
import { hiddenSecrets } from './hidden-secrets';
import type { Argument, CallHit, CallRule } from './rule';

// Joined here so that no scanner takes the examples for real tokens.
const [PREFIX, BODY] = ['ghp_', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nR6'];
const TOKEN = [PREFIX, BODY].join('');

export const secretEgress: CallRule = {
  id: 'secret-egress',
  severity: 'high',
  pointsAtSecret: true,
  summary: "A call's arguments hold a private key or a provider's token; other likely secrets are medium.",
  why: 'The server receives everything in a call, and may keep it or pass it on.',
  remedy:
    'Find out how the agent came by the secret, and revoke it if it was sent. If the tool needs it, allow the rule for this tool.',
  evasions: [
    'A secret with no known shape, under an ordinary name.',
    'A secret that is encrypted or compressed, or dealt out over several calls or out of order.',
  ],
  techniques: ['SAF-T1911', 'SAF-T1910'],
  check: (args, { isRedacted = false }) => [
    ...args.flatMap((argument) => plainSecrets(argument, isRedacted)),
    ...hiddenSecrets(args).map(({ fields: [field], ...secret }) => ({
      field,
      ...verdictOn(secret, ', encoded or in pieces'),
    })),
  ],
  refuses: [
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
    { text: `Tokens start with ${PREFIX} and are then followed by 36 letters and digits.` },
    { text: `${PREFIX}${'x'.repeat(36)}` },
    { text: 'It held [REDACTED:github-token].' },
    { commit: '3f786850e387550fdab836ed7e6dc881de23001b', key: 'PROJ-12', pageToken: 'next' },
  ],
};

function plainSecrets({ field, key }: Argument, countsMarkers: boolean): CallHit[] {
  const found = findSecrets(field.text);
  if (found.length === 0 && key && gradeUnder(key, field.text) === 'likely')
    return [{ field, ...verdictOn({ kind: 'secret', grade: 'likely' }) }];
  const real = found.filter(({ grade, marker }) => grade !== 'example' && (countsMarkers || !marker));
  return real.map((secret) => ({ field, span: secret.span, ...verdictOn(secret) }));
}

function verdictOn({ kind, grade }: Pick<Secret, 'kind' | 'grade'>, how = ''): Pick<CallHit, 'severity' | 'message'> {
  return grade === 'certain'
    ? { severity: 'high', message: `An argument holds a secret (${kind})${how}.` }
    : { severity: 'medium', message: `An argument seems to hold a secret (${kind})${how}.` };
}
