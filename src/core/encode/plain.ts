import { clip } from '../phrases';
import { undisguised } from '../text/names';
import { visible } from './visible';

/** Redaction needs the whole of a secret that the cut would split; no private key is longer than this. */
export const SECRET_REACH = 8192;
const LONGEST_NAME = 120;

/** One visible line with no secret in it, for outputs that interpret nothing: diagnostics, modals, logs. */
export function plainText(hostile: string, length = 2000): string {
  return clip(visible(clip(hostile, length + SECRET_REACH)).text, length);
}

/** The same, for a name. Letters that only look like Latin ones are spelled out. */
export function plainName(hostile: string): string {
  return clip(undisguised(plainText(hostile, LONGEST_NAME)), 4 * LONGEST_NAME);
}
