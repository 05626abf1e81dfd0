import { urlCredentials } from './addresses';
import { assignedSecrets, authorisationValues, jsonWebTokens } from './credentials';
import { doubtfulSecrets } from './doubtful';
import { markers } from './marker';
import { cardNumbers, emailAddresses } from './personal';
import { KEY_CUE, keyEndings, privateKeys } from './private-keys';
import { providerTokens } from './providers';
import { GRADES, type Secret } from './secret';

export type { Secret };

/** Each finder, with something that its secrets always hold. Most text has none of these. */
const FINDERS: readonly (readonly [RegExp, (text: string) => Secret[]])[] = [
  [/\[REDACTED:/, markers],
  [KEY_CUE, privateKeys],
  [KEY_CUE, keyEndings],
  [/(?<![\w-])[\w-]{15}/, providerTokens],
  [/eyJ/, jsonWebTokens],
  [/:\/\/|@(?:tcp|unix)/, urlCredentials],
  [/(?:bearer|basic|token|apikey) /i, authorisationValues],
  [/[:=]|--/, assignedSecrets],
];
const ANY_CUE = /[:=]|--|eyJ|(?<![\w-])[\w-]{15}|(?:bearer|basic|token|apikey) /i;

/** Overlapping secrets become one, of the surest kind. A marker absorbs whatever lies wholly inside it. */
function merged(found: Secret[]): Secret[] {
  found.sort((a, b) => a.span.start - b.span.start || b.span.end - a.span.end);
  const secrets: Secret[] = [];
  for (const secret of found) {
    const last = secrets.at(-1);
    if (!last || secret.span.start >= last.span.end) secrets.push(secret);
    else if (!last.marker || secret.span.end > last.span.end) {
      const { kind, grade } = GRADES.indexOf(secret.grade) < GRADES.indexOf(last.grade) ? secret : last;
      secrets[secrets.length - 1] = {
        kind,
        grade,
        span: { start: last.span.start, end: Math.max(last.span.end, secret.span.end) },
      };
    }
  }
  return secrets;
}

/** In order, without overlap. Only a `thorough` search gives those of the grade `personal`. `also` were found already. */
export function findSecrets(text: string, thorough = false, also: readonly Secret[] = []): Secret[] {
  if (!thorough && also.length === 0 && (text.length < 7 || !ANY_CUE.test(text))) return [];
  const found = FINDERS.flatMap(([cue, find]) => (cue.test(text) ? find(text) : []));
  const byForm = thorough
    ? [...found, ...doubtfulSecrets(text), ...emailAddresses(text), ...cardNumbers(text)]
    : found.filter(({ grade }) => grade !== 'personal');
  return merged([...byForm, ...also]);
}
