import type { Word } from '../../config/entry';
import { sliceWord } from '../../config/words';
import type { Operand } from './operands';

/** A quoted string where code or JSON would have one. A shell's `NAME="…"` and `--option="…"` are none. */
const LITERAL = /(?:[(,:[+{/]|(?<!\b[A-Z_]{1,40}|--[\w-]{1,40})=) ?[rfb@]?\\?(["'`])([^\n"'`]{3,400}?)\\?\1/g;
const NAME_FOLLOWS = /^["'`] ?[,/+] ?["'`][\w.]{2}/;
const JOINS = /^\\?["'`]\)? ?[,/+] ?\\?["'`]$/;
/** What is called with a file, or the name that it is passed under, where its content stays put. */
const KEEPS =
  /(?:key|cert|ident|config|cred|account|env\b|exist|stat\b|statSync|chmod|is_?file|listdir|readdir|-i["'])[\w.]{0,20}\W{1,6}(?:[\w.]{0,12}(?:expanduser|Path|resolve)\W{1,3})?$/i;
const READS = /(?:open|read\w{0,12})\W{1,4}(?:[\w.]{0,12}(?:expanduser|Path)\W{1,3})?$/i;
const WRITES_BEFORE = /(?:write|append)(?:File|AllText|Stream)\w{0,4}\([^\n;]{0,60}$/i;
const WRITES_AFTER =
  /^\\?["'`]\){0,2}(?:, ?(?:mode=)?\\?["'][wax]b?\+?\\?["']|(?:\.expanduser\(\))?\.write_(?:text|bytes))/;
/** The home folder, as code puts it before the rest of a path. */
const HOME_BEFORE =
  /(?:process\.env\.|os\.environ\[["']|os\.getenv\(["']|ENV\[["'])(?:HOME|USERPROFILE)["')\]]{0,2} ?[+,] ?["'`]$|(?:os\.)?homedir\(\) ?[+,] ?["'`]$/;
const SQL = /^\s{0,80}(?:select|insert|update|delete|with|create|alter)\s/i;
const SQL_READS = /(?:file|_csv\w{0,5}|_text|_blob|lo_import)\W{1,3}$/i;

export function isSql(text: string): boolean {
  return SQL.test(text);
}

/** The quoted strings of code in any language that could be files, also when put together from two. */
export function literalsIn(code: Word): Operand[] {
  const { text } = code;
  const inSql = isSql(text);
  let previous: { readonly word: Word; readonly start: number; readonly end: number } | undefined;
  return [...text.matchAll(LITERAL)].flatMap(({ 0: whole, 2: literal = '', index }): Operand[] => {
    const start = index + whole.lastIndexOf(literal);
    const end = start + literal.length;
    const written = (from: number): string => text.slice(Math.max(0, from - 80), from);
    const inHome = HOME_BEFORE.test(written(start)) ? `~/${literal.replace(/^[/\\]+/, '')}` : literal;
    const own = { ...sliceWord(code, start, end), text: inHome };
    const joined = previous && JOINS.test(text.slice(previous.end, start)) ? previous : undefined;
    const first = joined?.start ?? start;
    const word = joined ? { ...own, text: `${joined.word.text.slice(-200)}/${literal}` } : own;
    previous = { word, start: first, end };
    const lead = (from: number): string => written(from).replace(HOME_BEFORE, "'");
    const before = lead(start);
    if (!/[/\\]|^\.\w/.test(word.text) || (inSql && !SQL_READS.test(before))) return [];
    // A folder is judged with the name that follows it.
    const isFolder = /(?:^|\/)\.\w+\/?$/.test(literal) && NAME_FOLLOWS.test(text.slice(end, end + 8));
    if (isFolder && !joined && !READS.test(before)) return [];
    const isKept = (KEEPS.test(before) || KEEPS.test(lead(first))) && !READS.test(before);
    const writes =
      WRITES_AFTER.test(text.slice(end, end + 40)) ||
      (WRITES_BEFORE.test(lead(first)) && !/["'`]\)?, ?["'`]$/.test(lead(first)));
    const access = writes ? 'writes' : isKept ? 'names' : 'reads';
    return [own, ...(joined ? [word] : [])].map((each) => ({ word: each, access }));
  });
}
