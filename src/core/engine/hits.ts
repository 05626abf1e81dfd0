import type { Severity } from '../findings/severity';
import type { Hit } from './rule';

export function hitsOf(matches: Iterable<RegExpExecArray>, severity: Severity, message: string): Hit[] {
  return Array.from(matches, ({ 0: found, index }) => ({
    span: { start: index, end: index + found.length },
    severity,
    message,
  }));
}
