import { INVISIBLE } from './visible';

const UNESCAPED = new RegExp(`(?!\\n)${INVISIBLE.source}`, 'gu');

function escapeUnits(character: string): string {
  return character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** JSON that parses back to `value`, with every invisible character escaped so that a terminal or a diff shows it. */
export function jsonText(value: unknown, indent = 2): string {
  // The first pattern is only there for speed: it skips ASCII without Unicode look-ups.
  return JSON.stringify(value, undefined, indent).replace(/[\x7F-\uFFFF]+/g, (run) =>
    run.replace(UNESCAPED, escapeUnits),
  );
}
