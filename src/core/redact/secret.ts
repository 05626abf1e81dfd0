import type { Span } from '../text/span';

/**
 * - `certain`: a private key or a provider's token.
 * - `likely`: a JWT, an authorisation header, a password in a URL, a value under a secret's name.
 * - `example`: shaped like a token but plainly a placeholder. It is hidden all the same, and is no finding.
 * - `personal`: an e-mail address, a card number, or words under a secret's name. Someone who reads evidence must see
 *   these, so only the thorough redaction looks for them.
 */
export const GRADES = ['certain', 'likely', 'example', 'personal'] as const;
export type Grade = (typeof GRADES)[number];

export interface Secret {
  readonly kind: string;
  readonly grade: Grade;
  readonly span: Span;
  /** It is the marker that a redaction left, so stored text is judged as the original was. */
  readonly marker?: true;
}

/** The secret that ends a match and is `length` long. */
export function ending(match: RegExpExecArray, length: number, kind: string, grade: Grade): Secret {
  const end = match.index + match[0].length;
  return { kind, grade, span: { start: end - length, end } };
}

/** Unlike `matchAll`, it does not copy the pattern, which counts on the many short strings of a definition. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
