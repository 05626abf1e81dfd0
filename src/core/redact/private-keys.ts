import { matchesOf, type Secret } from './secret';

const ARMOUR = /-{4,5} ?BEGIN [\dA-Z ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|PuTTY-User-Key-File-\d: [\w-]{1,40}/;
/** How the base64 of each common key format starts, for a key that has lost its armour. */
const BARE_START =
  /b3BlbnNzaC1rZXktdjE|MII[\w+/]{3}IBA(?:AK[BC]|DANBgkqhkiG9w0BAQEF)|MIG[EH]AgEAMB[AM]GByqGSM49|MHcCAQEEI|MC4CAQAwBQYDK2Vw/;
const BEGIN = new RegExp(`${ARMOUR.source}|${BARE_START.source}`, 'g');
const LAST_LINE = /-{5}END [\dA-Z ]{0,30}PRIVATE KEY-{5}/g;
export const KEY_CUE = new RegExp(`${BEGIN.source}|${LAST_LINE.source}`);
const LONGEST_KEY = 8192;
const BREAK = String.raw`(?:\s|\\{1,2}[nr]){0,200}`;
const END = new RegExp(String.raw`${BREAK}-{4,5} ?END [\dA-Z ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}`, 'y');
const HEADER = String.raw`(?:Proc-Type|DEK-Info|Version|Encryption|Comment|Public-Lines|Private-Lines|Private-MAC): \S{1,80}`;
/** A long run of base64, or a short one that ends its line. Sentences are neither, so armour cannot hide them. */
const BODY = new RegExp(
  String.raw`${BREAK}(?:${HEADER}|[\w+/=.]{16,}|(?<! )[\w+/=.]{1,15}(?=[\n\r\\"']|$)|[\w+/=.]{1,15}(?=${BREAK}-{4}))`,
  'y',
);

function endOf(pattern: RegExp, text: string, from: number): number | undefined {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/** A key that was cut off before its last line is still a key; a header alone is only a mention. */
export function privateKeys(text: string): Secret[] {
  const keys: Secret[] = [];
  BEGIN.lastIndex = 0;
  for (let header = BEGIN.exec(text); header; header = BEGIN.exec(text)) {
    const bodyStart = BEGIN.lastIndex;
    let end = bodyStart;
    for (let next = endOf(BODY, text, end); next !== undefined; next = endOf(BODY, text, end)) end = next;
    const body = text.slice(bodyStart, end);
    if (!/[\w+/]{3}/.test(body)) continue;
    BEGIN.lastIndex = endOf(END, text, end) ?? end;
    const span = { start: header.index, end: BEGIN.lastIndex };
    const isExample = body.length < 60 && /\.{3}|your|xxx/i.test(body);
    keys.push(
      isExample ? { kind: 'example-token', grade: 'example', span } : { kind: 'private-key', grade: 'certain', span },
    );
  }
  return keys;
}

/** The lines of base64 before a key's last line, as `tail` or a read from an offset gives them. */
export function keyEndings(text: string): Secret[] {
  let previous = 0;
  return matchesOf(LAST_LINE, text).flatMap(({ 0: last, index }): Secret | [] => {
    const lines = text.slice(Math.max(previous, index - LONGEST_KEY), index).split(/(?<=\n)/);
    previous = index + last.length;
    const body = lines
      .slice(lines.findLastIndex((line) => !/^[\d+/=A-Za-z]*\s*$/.test(line)) + 1)
      .join('')
      .trimStart();
    return /[\d+/A-Za-z]{60}/.test(body)
      ? { kind: 'private-key', grade: 'certain', span: { start: index - body.length, end: previous } }
      : [];
  });
}
