import { plainText } from './plain';

/** Escapes all ASCII punctuation, which also keeps addresses from turning into links and `$(…)` into icons. */
export function markdownText(hostile: string, length?: number): string {
  return plainText(hostile, length).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** A code block that its content cannot close. For text that is already visible, such as evidence and diffs. */
export function markdownBlock(visibleText: string, language = 'text'): string {
  const longestRun = (visibleText.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${visibleText}\n${fence}`;
}
