import { plainText } from './plain';

/** In a SARIF message `[text](uri)` is a link and `{0}` a placeholder. */
export function sarifText(hostile: string): string {
  return plainText(hostile)
    .replace(/[[\\\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');
}
