import type { Severity } from '../../findings/severity';
import type { Hit } from './rule';

/** A hit for each match of a global `pattern`. */
export function hitsOf(text: string, pattern: RegExp, severity: Severity, message: string): Hit[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ span: { start: index, end: index + found.length }, severity, message }));
}
