import { stripVTControlCharacters } from 'node:util';
import { unsetMessage } from '../../core/config/describe';
import { redact } from '../../core/redact/redact';
import { secretsSentTo } from '../oauth/tokens';
import type { Target } from '../target';

const MOST_CHARACTERS = 600;
const MOST_LINES = 8;

/** Words a gap: the problem, then the server's own last words, both short and without secrets. */
export function reasonFor(target: Target, problem: string, lastWords = ''): string {
  // Masked before they are cut: half a secret would no longer be recognised.
  const summary = masked(target, problem);
  const lines = masked(target, stripVTControlCharacters(lastWords))
    .split('\n')
    .map((line) => line.trim());
  const telling = lines.filter((line) => /[\p{L}\d]/u.test(line) && !/^(?:at |Node\.js v)/.test(line));
  const quoted = telling.slice(-MOST_LINES).join(' | ').slice(-MOST_CHARACTERS);
  const short = summary.length > MOST_CHARACTERS ? `${summary.slice(0, MOST_CHARACTERS)}…` : summary;
  return [short, target.unset && unsetMessage(target.unset), quoted && `Its last output: ${quoted}`]
    .filter(Boolean)
    .join(' ');
}

function masked(target: Target, text: string): string {
  return redact(text, { known: secretsSentTo(target) }).text;
}
