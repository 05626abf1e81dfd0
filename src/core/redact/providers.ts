import { ending, matchesOf, type Secret } from './secret';
import { isFiller, looksRandom } from './values';

/** The shape of each provider's tokens. A short prefix needs a word boundary; a distinctive one does not. */
export const PROVIDERS: Readonly<Record<string, RegExp>> = {
  'github-token': /gh[opsru]_[\dA-Za-z]{20,}|github_pat_\w{22,}/,
  'gitlab-token': /gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}/,
  'slack-token': /xox[abeoprs](?:\.xox[bp])?-[\dA-Za-z-]{10,}|xapp-\d-[\dA-Za-z-]{10,}/,
  'slack-webhook': /T[\dA-Z]{8,12}\/B[\dA-Z]{8,12}\/[\dA-Za-z]{24,}/,
  'aws-access-key': /\b(?:AKIA|ASIA|ABIA|ACCA)[\dA-Z]{16}\b/,
  'google-key': /\b(?:AIza[\w-]{35}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,})/,
  'anthropic-key': /sk-ant-[\w-]{20,}/,
  'openai-key': /\bsk-[\w-]{20,}/,
  'stripe-key': /\b(?:[rs]k_(?:live|test)|whsec)_[\dA-Za-z]{16,}/,
  'npm-token': /\bnpm_[\dA-Za-z]{36,}/,
  'pypi-token': /pypi-AgE[\w-]{40,}/,
  'huggingface-token': /\bhf_[\dA-Za-z]{30,}/,
  'sendgrid-key': /\bSG\.[\w-]{16,32}\.[\w-]{32,}/,
  'notion-token': /\b(?:ntn|secret)_[\dA-Za-z]{40,}/,
  'supabase-token': /\b(?:sbp_[\dA-Za-z]{32,}|sb_secret_[\w-]{20,})/,
  'atlassian-token': /\bAT[AC]TT3[\w=-]{40,}/,
  'linear-key': /\blin_(?:api|oauth)_[\dA-Za-z]{32,}/,
  'figma-token': /\bfigd_[\w-]{30,}/,
  'shopify-token': /\bshp(?:at|ca|pa|ss)_[\dA-Fa-f]{32,}/,
  'digitalocean-token': /\bdo[opr]_v1_[\da-f]{48,}/,
  'docker-token': /\bdckr_(?:pat|oat)_[\w-]{24,}/,
  'vault-token': /\bhv[bs]\.[\w-]{24,}/,
  'databricks-token': /\bdapi[\da-f]{32,}/,
  'sentry-token': /\bsntry[su]_[\w+/=]{40,}/,
  'grafana-token': /\bgl(?:sa|c)_[\w+/=]{32,}/,
  'telegram-token': /:AA[\w-]{33}\b/,
  'age-key': /AGE-SECRET-KEY-1[\dA-Z]{58}/,
  'api-key': /\b(?:pplx-|gsk_|xai-|r8_|tvly-(?:dev-|prod-)?|fc-|pcsk_|nvapi-|PMAK-|dp\.(?:pt|st)\.|ctx7sk-)[\w-]{28,}/,
};

const KINDS = Object.keys(PROVIDERS);
const ANY_TOKEN = new RegExp(
  Object.values(PROVIDERS)
    .map(({ source }) => `(${source})`)
    .join('|'),
  'g',
);

/** `sk-` and the like also start ordinary hyphenated names. */
function isWords(token: string): boolean {
  return /[_-][a-z]{2,20}[_-][a-z]{2,20}(?:[_-]|$)/.test(token) && !looksRandom(token) && !/\d{6}/.test(token);
}

export function providerTokens(text: string): Secret[] {
  return matchesOf(ANY_TOKEN, text).flatMap((match) => {
    const [token] = match;
    if (isWords(token)) return [];
    if (isFiller(token)) return ending(match, token.length, 'example-token', 'example');
    return ending(match, token.length, KINDS[match.indexOf(token, 1) - 1] ?? 'api-key', 'certain');
  });
}
