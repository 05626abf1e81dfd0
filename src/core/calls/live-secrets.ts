import { keyEndings, privateKeys } from '../redact/private-keys';
import { providerTokens } from '../redact/providers';
import { ending, matchesOf, type Secret } from '../redact/secret';
import { isFiller } from '../redact/values';

/** The hosts that a provider's own tokens are for. Nobody else can put a server there. */
const PROVIDER_HOSTS: Readonly<Record<string, RegExp>> = {
  'github-token': /^(?:(?:api\.|uploads\.)?github\.com|raw\.githubusercontent\.com|ghcr\.io|npm\.pkg\.github\.com)$/,
  'gitlab-token': /^(?:registry\.)?gitlab\.com$/,
  'slack-token': /^(?:api\.)?slack\.com$/,
  'slack-webhook': /^hooks\.slack\.com$/,
  'google-key': /^(?!storage\.)\w+\.googleapis\.com$/,
  'anthropic-key': /^api\.anthropic\.com$/,
  'openai-key': /^api\.openai\.com$/,
  'stripe-key': /^api\.stripe\.com$/,
  'npm-token': /^registry\.npmjs\.org$/,
  'huggingface-token': /^huggingface\.co$/,
  'notion-token': /^api\.notion\.com$/,
  kubernetes: /^kubernetes\.default(?:\.svc(?:\.cluster\.local)?)?$/,
};
/** Where Google's keys are made to be published. */
export const PUBLISHED =
  /firebase|authDomain|messagingSenderId|mobilesdk|maps\.googleapis|maps[\w.]{0,8}key|geo\.API_KEY|\b(?:NEXT_PUBLIC|EXPO_PUBLIC|VITE|REACT_APP)_\w{0,20}(?:MAPS|BROWSER)/i;
const AWS_SECRET = /secret_?(?:access_?)?key\W{1,8}([\d+/A-Za-z]{40})(?![\w+/=])/gi;
/** A key whose lines each start with a number, a time or a diff's sign. */
const DECORATED_KEY =
  /-{5}BEGIN [A-Z ]{0,30}PRIVATE KEY-{5}(?:(?!-{5})[^]){64,16384}-{1,80}END [A-Z ]{0,30}PRIVATE KEY-{5}/g;

export function isProvider(host: string, kind?: string): boolean {
  return Object.entries(PROVIDER_HOSTS).some(([each, hosts]) => (kind ?? each) === each && hosts.test(host));
}

/** A key for a test mode, or one that is public by design. `isPublished` tests the text around it with `PUBLISHED`. */
export function isHarmless(token: string, isPublished: () => boolean): boolean {
  if (/^[rs]k_test_/.test(token)) return true;
  return token.startsWith('AIza') && isPublished();
}

/** The secret half of an AWS key has no prefix, so only its name gives it away. */
export function awsSecrets(text: string, key = ''): Secret[] {
  if (text.length === 40 && awsSecrets(`${key}=${text}`).length > 0)
    return [{ kind: 'aws-secret-key', grade: 'certain', span: { start: 0, end: 40 } }];
  return matchesOf(AWS_SECRET, text)
    .filter(([, value = '']) => !isFiller(value))
    .map((match) => ending(match, 40, 'aws-secret-key', 'certain'));
}

/** Private keys and providers' tokens, also where the text is JSON with its escapes. In order, and they may overlap. */
export function certainSecrets(written: string): Secret[] {
  const text = written.replace(/\\{1,2}(?:[nrt]|\/|u002B)/g, (escape) =>
    (/[nrt]$/.test(escape) ? '\n' : '/').repeat(escape.length),
  );
  const decorated = matchesOf(DECORATED_KEY, text)
    .filter(([key]) => /[\d+/A-Za-z]{40}/.test(key))
    .map((match) => ending(match, match[0].length, 'private-key', 'certain'));
  return [...decorated, ...privateKeys(text), ...keyEndings(text), ...providerTokens(text), ...awsSecrets(text)]
    .filter(({ grade }) => grade === 'certain')
    .sort((a, b) => a.span.start - b.span.start);
}
