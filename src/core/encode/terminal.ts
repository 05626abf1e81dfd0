import { plainText } from './plain';

/** CI runners obey `##[…]` and `##vso[…]` anywhere in a log, and `::name` at the start of a line. */
const RUNNER_COMMAND = /(?<=#)#(?=(?:vso|teamcity)?\[)|(?<=^:):/g;

/** For text that is already visible, such as evidence and diffs. */
export function terminalSafe(visibleText: string): string {
  return visibleText.replace(RUNNER_COMMAND, '\\$&');
}

export function terminalText(hostile: string, length?: number): string {
  return terminalSafe(plainText(hostile, length));
}
