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

/** For the name of a variable, header, option or key, in any casing. */
export function isSecretName(name: string): boolean {
  if (SCHEMA_KEYS.has(name)) return false;
  const words = `_${name
    .slice(-64)
    .replaceAll(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, '_')
    .toLowerCase()}`.replace(/_$/, '');
  return SECRET_ENDING.test(words) && !HARMLESS_ENDING.test(words);
}

/** Names such as `key`, `pageToken` or `auth` as often hold something ordinary, so there the value must look random. */
export function isVagueName(name: string): boolean {
  if (/(?:api|access|secret|private).?keys?$/i.test(name.slice(-24))) return false;
  return /(?:^|[^a-z])(?:keys?|sig|auth|pass|pat|pw)$|(?:page|next|cursor|continuation|cancellation).?token$/i.test(
    name.slice(-24),
  );
}
