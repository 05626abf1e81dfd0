import type { Span } from '../text/span';
import { matchesOf, type Secret } from './secret';
import { isFiller, looksRandom } from './values';

/** A parser ends the authority at the first of `/?#\`, whatever `@` comes later. */
const ADDRESS = /:\/\/([^\s"/?#\\]{0,600})(?=([^\s"@]{0,256}@)?)/g;
const WEB = /(?:http|ws|ftp)s?$/i;
const DOTTED_HOST = /@(?:[\w-]{1,63}\.){1,12}[a-z]{2,24}[,:]/i;
const GO_ADDRESS = /:(?<=\w:)([^\s"':]{1,256})@(?:tcp[46]?|unix)\(/g;

/** The parts of an address, as spans of the text that holds it. */
interface Address {
  readonly host: Span;
  /** A password, or a token in the place of the user. */
  readonly credentials: readonly Span[];
}

/** A password with a raw `/`, `?` or `#` makes no valid address, yet many drivers take it. */
function addressOf(text: string, match: RegExpExecArray): Address {
  const [, authority = '', beyond = ''] = match;
  const start = match.index + 3;
  const end = start + authority.length;
  const span = (from: number, to: number): Span => ({ start: start + from, end: start + to });
  const isWeb = WEB.test(text.slice(Math.max(0, match.index - 5), match.index));
  const listed = authority.search(DOTTED_HOST);
  const at = listed > authority.indexOf(':') && authority.includes(':') ? listed : authority.lastIndexOf('@');
  const colon = authority.indexOf(':');
  const last = end + beyond.length - 1;
  if (at !== -1 && (colon === -1 || colon < at || beyond === '')) {
    const host = span(at + 1, authority.length);
    if (colon === -1 || colon > at) {
      const user = authority.slice(0, at);
      return { host, credentials: /^[\w-]{20,256}$/.test(user) && looksRandom(user) ? [span(0, at)] : [] };
    }
    // In `u:p@ss/word@db.test`, `ss` may be the host, so it stays in view.
    const goesOn = !isWeb && !/[.:]|^localhost$/.test(authority.slice(at + 1)) && /^.[^=]+$/.test(beyond.slice(0, -1));
    return { host, credentials: [span(colon + 1, at), ...(goesOn ? [{ start: end + 1, end: last }] : [])] };
  }
  const mayBePort =
    /^\d{1,5}$/.test(authority.slice(colon + 1)) && (isWeb || /\.|^localhost:/.test(authority) || /=/.test(beyond));
  if (colon === -1 || beyond === '' || mayBePort || /[[{]/.test(authority))
    return { host: span(at + 1, authority.length), credentials: [] };
  const host = /^[^\s"/?#\\]*/.exec(text.slice(last + 1, last + 300))?.[0] ?? '';
  return {
    host: { start: last + 1, end: last + 1 + host.length },
    credentials: [{ start: start + colon + 1, end: last }],
  };
}

/** Where the hosts of the URLs in `text` stand. */
export function hostSpans(text: string): Span[] {
  return matchesOf(ADDRESS, text).map((match) => addressOf(text, match).host);
}

export function urlCredentials(text: string): Secret[] {
  const inUrls = matchesOf(ADDRESS, text).flatMap((match) => addressOf(text, match).credentials);
  const inDrivers = matchesOf(GO_ADDRESS, text).flatMap(({ index, 1: password = '' }) =>
    password.startsWith('//') ? [] : { start: index + 1, end: index + 1 + password.length },
  );
  return [...inUrls, ...inDrivers].flatMap((span): Secret | [] => {
    const value = text.slice(span.start, span.end);
    if (/^(?:\$\{[^}]*\}|<[^>]*>|\{[^}]*\})?$/.test(value)) return [];
    return isFiller(value) || /^(?:pass|password|pwd|secret|\$\w+)$/i.test(value)
      ? { kind: 'example-token', grade: 'example', span }
      : { kind: 'url-credentials', grade: 'likely', span };
  });
}
