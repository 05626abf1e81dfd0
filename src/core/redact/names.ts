const SECRET_ENDING =
  /(?:token|secret|passw(?:or)?d|passphrase|apikey|credentials?|authorization|cookie|bearer|_(?:keys?|pass|pat|auth|pw|jwt|sig)|[a-z]_pwd)$/;
const HARMLESS_ENDING =
  /_(?:(?:public|publishable|anon|site|sort|partition|primary|project|space|issue|cache|idempotency|hot|host)_keys?|(?:no|skip|disable|enable|use)_auth)$/;

/** The keys that definitions repeat endlessly. */
const SCHEMA_KEYS = new Set([
  'name',
  'title',
  'description',
  'type',
  'required',
  'enum',
  'default',
  'format',
  '$schema',
]);

const PASSWORD_WORD =
  /passw(?:or)?d|pass(?:phrase|code)|(?<!by|com|over|sur|multi|ask)pass_(?!thr)|pwd_|(?:_|db)pw_|mnemonic|seed_phrase/;
const SECRET_WORD =
  /secret(?!ar)|token(?!i[sz])|credential|(?<!mon|don|tur|hoc|hot)keys?_|(?:api|access|private)key|auth(?!or(?!i[sz]ation))|cookie|bearer|_(?:creds?|pat|jwt|sig|signature|salt|pepper|pin|t?otp|psk|hmac|cvv|cvc)_/;
const WEAK_WORD = /_(?:session|licen[cs]e|seed)_/;
const SWITCH_VERB = /^_(?:no|skip|disable|enable|allow|use|require|verify|ignore|insecure|max|min)_/;
const ATTRIBUTES = new Set(
  `mode type method kind name names id ids user username email account role scope scopes url uri host hostname server
  domain endpoint port file filename path dir folder sock socket header field param prefix ttl timeout expiry lifetime
  seconds ms minutes days limit count length size budget tokens algorithm alg format encoding provider region issuer
  audience realm enabled disabled required store storage backend source env var command cmd helper policy strategy flow
  level scheme namespace`.split(/\s+/),
);
const REVISION =
  /_(?:commit|rev|revision|ref|sha|md|hash|digest|checksum|integrity|fingerprint|thumbprint|version|tag|branch|build|release)_(?:id_)?$/;

/** `_each_word_of_it_`, from any casing. */
function wordsOf(name: string): string {
  return `_${name.slice(-64)}_`.replaceAll(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, '_').toLowerCase();
}

/**
 * What a secret's word anywhere in a name says of the value.
 * - `holds`: it is the secret, as under `DBPASS` or `API_TOKEN`.
 * - `mentions`: it may be, as under `API_KEY_PROD` or `KEY_VAULT`.
 * - `describes`: it tells something about a secret, as under `AUTH_MODE` or `TOKEN_TTL`.
 */
export type NameClass = 'holds' | 'mentions' | 'describes';

export function classOfName(name: string): NameClass | undefined {
  if (SCHEMA_KEYS.has(name)) return undefined;
  const words = wordsOf(name);
  const isPassword = PASSWORD_WORD.test(words);
  if (!isPassword && !SECRET_WORD.test(words)) return WEAK_WORD.test(words) ? 'describes' : undefined;
  if (ATTRIBUTES.has(words.split('_').at(-2) ?? '') || HARMLESS_ENDING.test(words.slice(0, -1))) return 'describes';
  if (isPassword && !words.startsWith('_no_')) return 'holds';
  if (SWITCH_VERB.test(words)) return 'describes';
  return isSecretName(name) && !isVagueName(name) ? 'holds' : 'mentions';
}

/** Its value says which code or content is meant, as under `GIT_COMMIT` or `--sha256`. */
export function isRevisionName(name: string): boolean {
  const words = wordsOf(name);
  return REVISION.test(words) && !(words.endsWith('_hash_') && classOfName(name));
}

/** Its value says whose data is meant, as under `TENANT_ID` or `/projects/`. */
export function isIdentifierName(name: string): boolean {
  return (
    /_(?:id|tenant|subscription|project|workspace|org|organi[sz]ation)s?_$/.test(wordsOf(name)) && !classOfName(name)
  );
}

/** For the name of a variable, header, option or key, in any casing. */
export function isSecretName(name: string): boolean {
  if (SCHEMA_KEYS.has(name)) return false;
  const words = wordsOf(name).slice(0, -1);
  return SECRET_ENDING.test(words) && !HARMLESS_ENDING.test(words);
}

/** Names such as `key`, `pageToken` or `auth` as often hold something ordinary, so there the value must look random. */
export function isVagueName(name: string): boolean {
  if (/(?:api|access|secret|private).?keys?$/i.test(name.slice(-24))) return false;
  return /(?:^|[^a-z])(?:keys?|sig|auth|pass|pat|pw)$|(?:page|next|cursor|continuation|cancellation).?token$/i.test(
    name.slice(-24),
  );
}
