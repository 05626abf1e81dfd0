import { ending, matchesOf, type Secret } from './secret';

/** Found from its `@`, so that ordinary words cost nothing. */
const EMAIL = /@(?<=([\p{L}\d%+._-]{1,64})@)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}/gu;
const CARD = /(?<![\w.]|\d-)(?:[2-6]\d{12,18}|[2-6]\d{3}([ -])(?:\d{4}\1\d{4}\1\d{1,4}|\d{6}\1\d{4,5}))(?!\w|[.-]\d)/g;

/** The domain is evidence of where something went, so only the part before it counts. */
export function emailAddresses(text: string): Secret[] {
  return matchesOf(EMAIL, text).map(({ index, 1: local = '' }) => ({
    kind: 'email',
    grade: 'personal',
    span: { start: index - local.length, end: index },
  }));
}

function passesLuhn(number: string): boolean {
  const digits = Array.from(number.replace(/\D/g, ''), Number).reverse();
  return (
    digits.reduce((sum, digit, index) => sum + (index % 2 === 0 ? digit : ((digit * 2) % 10) + Number(digit > 4)), 0) %
      10 ===
    0
  );
}

export function cardNumbers(text: string): Secret[] {
  return matchesOf(CARD, text).flatMap((match) =>
    passesLuhn(match[0]) ? ending(match, match[0].length, 'card', 'personal') : [],
  );
}
