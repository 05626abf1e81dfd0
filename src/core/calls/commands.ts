import { statementsOf } from '../config/shell';
import type { Span } from '../text/span';

/** A word of a command, without its quotes. */
export interface Operand {
  readonly text: string;
  readonly span: Span;
}

export interface Command {
  /** In lower case, without its folder. */
  readonly program: string;
  readonly operands: readonly Operand[];
}

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

export const NETWORK_PROGRAMS = wordSet(
  `curl wget nc ncat netcat socat telnet ssh scp sftp ftp rsync ping ping6 traceroute tracert mtr dig nslookup host whois nmap
  masscan nikto sqlmap gobuster ffuf hydra nuclei openssl invoke-webrequest invoke-restmethod iwr irm test-netconnection`,
);
const FILE_PROGRAMS = wordSet(
  `cat tac head tail less more nl od xxd hexdump strings base64 base32 cp mv ln dd tar zip 7z gzip bzip2 xz gpg grep egrep rg awk sed
  cut sort uniq rev tr tee diff cmp jq yq find ls cd stat file wc chmod chown rm touch open vi vim nano emacs code bat echo printf
  source export eval read sh bash zsh fish dash python python3 node deno perl ruby php git docker podman kubectl aws gcloud az gh
  ssh-add ssh-keygen sqlite3 mail sendmail pbcopy xclip type copy xcopy robocopy findstr certutil reg cmd powershell pwsh get-content
  gc copy-item select-string compress-archive`,
);
/** They run the command that follows them. */
const WRAPPERS = wordSet('sudo doas env time nohup nice exec command busybox xargs watch then do $');
/** No sentence gets far without these, and commands have no use for them. */
const PROSE_WORDS = wordSet(
  `the an is are was were be been to of in on for with from by that this it its you your my our we and or but not no never always
  should must can will how what when where why which if as into about has have does says fails`,
);
/** Code whose keywords are English: `for f in …; do` and `with open(…) as f:`. */
const CODE_BLOCK = /^(?:for|while|until|if) [^;]{1,400}; ?(?:do|then)\b|^(?:with|for|if) [^(]{0,80}\w\(["']/;
const COMMAND_KEY = /command|cmd|script|shell|exec|argv|^args?$|^code$|^run$|^sql$/i;

export function isCommandKey(key: string): boolean {
  return COMMAND_KEY.test(key);
}

/** Whether a line reads as a sentence, leaving aside what it quotes. */
export function isProse(line: string): boolean {
  if (CODE_BLOCK.test(line)) return false;
  const words = line.replace(/(?<!\w)(?:"[^"]{0,400}"|'[^']{0,400}')|\s#.*/g, ' ').split(/\s+/);
  return (
    countProseWords(words) >= 2 ||
    /[\p{sc=Han}\p{sc=Cyrillic}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Arabic}]{2}/u.test(words.join(' '))
  );
}

function countProseWords(words: readonly string[]): number {
  return words.filter((word) => PROSE_WORDS.has(word.toLowerCase())).length;
}

/** The commands in one line that starts at `offset`. With `isScript`, whatever is there will be run. */
export function commandsIn(line: string, offset: number, isScript: boolean): Command[] {
  if (/^\s*(?:#|\/\/ )/.test(line)) return [];
  // Most arguments are a plain sentence, which can hold no command.
  if (!isScript && /^[A-Z][a-z]+ [^;|&(`]*$/.test(line)) return [];
  const inSentence = !isScript && isProse(line);
  return statementsOf([{ text: line, path: [], offset }]).flatMap(({ joint, words }) => {
    const operands = words.map(({ text, offset: start }) => ({
      text: text.replace(/["']/g, ''),
      span: { start, end: start + text.length },
    }));
    const comment = operands.findIndex(({ text }) => text === '#');
    if (comment !== -1) operands.length = comment;
    const first = operands.find(({ text }) => !WRAPPERS.has(text) && !/^-|^\w+=/.test(text));
    const name =
      first?.text
        .slice(Math.max(first.text.lastIndexOf('/'), first.text.lastIndexOf('\\')) + 1)
        .replace(/\.exe$/i, '') ?? '';
    const command = { program: name.toLowerCase(), operands };
    if (isScript || CODE_BLOCK.test(line)) return command;
    // A sentence quotes a command in backticks or brackets; a script chains one on.
    if (inSentence && !/^(?:[;|]|&&|\|\||\$\()$/.test(joint)) return [];
    const isKnown =
      (NETWORK_PROGRAMS.has(command.program) || FILE_PROGRAMS.has(command.program)) && !/^[A-Z][a-z]+$/.test(name);
    const proseWords = countProseWords(operands.map(({ text }) => text));
    const hasSyntax =
      !/^[A-Z][a-z]/.test(line) &&
      operands.some(({ text }) => /^(?:--?[a-z]|[<>]|\.?\/\S*bin\/|\.\/|[A-Z_]+=)/.test(text));
    if (proseWords === 0) return isKnown || (hasSyntax && !inSentence) ? command : [];
    // "cat ~/notes to" is a command, and "ssh keys live in ~/notes" is none.
    return isKnown && proseWords === 1 && !inSentence && (hasSyntax || /[/\\]/.test(operands[1]?.text ?? ''))
      ? command
      : [];
  });
}

/** Each line that is not blank, with where it starts. A backslash at its end carries it on. */
export function linesOf(text: string): { readonly line: string; readonly offset: number }[] {
  const joined = text.replace(/\\\r?\n/g, (ending) => ' '.repeat(ending.length));
  return [...joined.matchAll(/\S[^\n\r]*/g)].map(({ 0: line, index }) => ({ line: line.trimEnd(), offset: index }));
}
