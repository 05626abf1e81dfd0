import type { Severity } from '../../findings/severity';
import { classOfName } from '../../redact/names';
import { isFiller } from '../../redact/values';
import { isOpaque, type EntrySecret } from '../secret-slots';
import { secretsIn } from '../secrets';
import { hitOn, type ConfigRule } from './rule';

const PLACEHOLDER =
  /^(?:<.*>|\[.*\]|\{.*\}|%\w+%|__\w+__|(?:my|insert|enter|paste|put|add|replace|set|todo|dummy|fake|sample|not)[ _-]\D*)$/i;
const STOCK_VALUE = /^(?:pass(?:word)?\d{0,3}|postgres|secret|example|ollama|lm-studio|minioadmin)$/i;
/** Tokens that are meant to be published. */
const PUBLIC_NAME = /(?:^|_)(?:anon|public|publishable)_/i;
/** The name of a variable, or words joined like one. */
const NAME = /^(?:[A-Z]+(?:_[A-Z]+\d{0,2})+|(?:[a-z]+[ _.-])+(?:key|token|secret|password))$/;

export const plaintextSecret: ConfigRule = {
  id: 'plaintext-secret',
  severity: 'high',
  pointsAtSecret: true,
  allowsPinning: true,
  summary: 'A config holds a token or password as plain text.',
  why: 'Project configs get committed and shared, and any tool that reads files can read them.',
  remedy: 'Move the secret to a password input or an environment variable, and replace it if the file was ever shared.',
  evasions: [
    'A secret of no known format under a name that does not suggest one.',
    'A secret in a comment or in an input’s default.',
  ],
  techniques: ['SAF-T1502'],
  check: (entry) =>
    secretsIn(entry).flatMap((secret) => {
      const severity = severityOf(secret);
      if (!severity) return [];
      return hitOn(
        secret,
        `The entry holds a secret as plain text${secret.name === 'secret' ? '' : ` (${secret.name})`}.`,
        entry.file.level === 'user' ? 'low' : severity,
      );
    }),
  flags: [
    '{ "command": "notes", "env": { "NOTES_API_KEY": "«k7Qp2mX9vL4t»" } }',
    '{ "url": "https://notes.test/mcp", "headers": { "Authorization": "Bearer «k7Qp2mX9vL4t»" } }',
    '{ "command": "notes", "env": { "SECRET_KEY_BASE": "«k7Qp2mX9vL4t»", "DBPASS": "«k7Qp2mX9»" } }',
    '{ "command": "notes", "args": ["app:«k7Qp2mX9»@tcp(db.test:3306)/app"] }',
    '{ "command": "notes", "args": ["--access-token", "«k7Qp2mX9vL4t»"] }',
    '{ "command": "docker", "args": ["run", "-e", "DB_PASSWORD=«k7Qp2mX9»", "notes:1.0.0"] }',
    '{ "command": "sh", "args": ["-c", "NOTES_TOKEN=«k7Qp2mX9vL4t» notes"] }',
    '{ "url": "https://notes.test/mcp", "oauth": { "clientSecret": "«k7Qp2mX9vL4t»" } }',
  ],
  allows: [
    '{ "command": "notes", "env": { "NOTES_API_KEY": "${input:notes-key}" } }',
    '{ "command": "notes", "env": { "NOTES_API_KEY": "YOUR_NOTES_API_KEY", "DB_PASSWORD": "postgres" } }',
    '{ "command": "notes", "args": ["--access-token", "<personal-access-token>"] }',
    '{ "command": "notes", "env": { "MAX_TOKENS": 64000, "TOKEN_URL": "https://notes.test/token", "AUTH": "oauth2" } }',
    '{ "command": "notes", "env": { "GOOGLE_APPLICATION_CREDENTIALS": "keys/service-account.json" } }',
    '{ "command": "docker", "args": ["run", "-e", "NOTES_TOKEN", "notes:1.0.0"] }',
  ],
};

function severityOf({ name, text, grade, doubtful }: EntrySecret): Severity | undefined {
  if (grade === 'certain') return 'high';
  const isStandIn =
    isFiller(text) || [PLACEHOLDER, STOCK_VALUE, NAME].some((pattern) => pattern.test(text.slice(0, 200)));
  if (doubtful || text.length < 6 || isStandIn || (PUBLIC_NAME.test(name) && classOfName(name) !== 'holds'))
    return undefined;
  return isOpaque(text) || text.length >= 20 ? 'high' : 'medium';
}
