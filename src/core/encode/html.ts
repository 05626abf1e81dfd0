import { plainText } from './plain';

/** For text that is already visible, such as evidence and diffs. Safe in content and in quoted attributes. */
export function htmlSafe(visibleText: string): string {
  return visibleText.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function htmlText(hostile: string, length?: number): string {
  return htmlSafe(plainText(hostile, length));
}
