import type { Word } from '../../config/entry';
import { oneOf } from '../../config/words';
import {
  copiesFiles,
  editsFiles,
  filtersFiles,
  isKnownProgram,
  keepsContent,
  printsWords,
  removesFiles,
  showsFiles,
  writesFiles,
} from './programs';
import { lineOf, type Step } from './steps';

/** `names` is whatever leaves a file's content where it is: listing it, or signing in with it. */
export type Access = 'reads' | 'writes' | 'removes' | 'names';

export interface Operand {
  readonly word: Word;
  readonly access: Access;
  /** Where a copy is put. */
  readonly copiedTo?: string;
}

/** An option, variable or parameter whose file is used to sign in. */
export const CREDENTIAL_NAME =
  /key|cert|ident|config|cred|netrc|defaults|pass|token|secret|env[_-]?(?:file|path)|ssh|tls|ssl|pem|auth|account|^-(?:i|E|K|-ks)$/i;
const EXCLUDING = /^(?:--?(?:exclude|ignore)[\w-]*|-x)$/;
const MESSAGE = /^(?:-m|--(?:message|title|body|description|grep|query|filter|name))$/;
const OUTPUT = /^(?:-o|-O|--output(?:-document|-file)?|-out(?:file)?|-keyout|of)$/i;
const MOUNT = /^(?:-v|--volume|--mount|-e|--env)$/;
const IMPORTS = /(?:^| )(?:--import|-importkeystore|-list|--decrypt|activate-service-account)(?: |$)/;
const listsNames = oneOf('ls find fd locate echo printf realpath readlink get-childitem');
/** Where the name of a file that is copied in decides what it does: a home, a hidden folder, or right here. */
const SETTINGS_FOLDER =
  /(?:^(?:~|\$HOME|\/root|\/(?:home|Users)\/\w{1,40}|\/etc)|(?:^|\/)\.[\w-]{0,40}(?:\/[\w-]{1,40})?)\/?$/;
const gitShows = oneOf('add show diff blame apply hash-object archive cat-file grep');
const isMove = oneOf('mv move move-item');
const takesCopyValue = oneOf('-i -F -o -e -P -J -m -g --rsh --chmod');

/** What a command does with each word that could be a file. */
export function operandsOf(step: Step): Operand[] {
  if (isOtherCode(step)) return [];
  const redirected = step.redirections.map((word): Operand => {
    const isKept = (keepsContent(step.program) && !step.sends) || /--(?:password-stdin|with-token)/.test(lineOf(step));
    return { word, access: word.isOutput ? 'writes' : isKept ? 'names' : 'reads' };
  });
  return [...argumentsOf(step), ...redirected];
}

/** A piece of another language, such as the inside of `f(a, b)`. Its strings are judged as literals. */
function isOtherCode({ program, joint, args, redirections }: Step): boolean {
  return args[0]?.text === '=' || (/^[()]$/.test(joint) && !isKnownProgram(program) && redirections.length === 0);
}

function argumentsOf(step: Step): Operand[] {
  const { program } = step;
  const line = lineOf(step);
  const args = step.args.filter((word, index) => !EXCLUDING.test(optionOf(word, step.args[index - 1])));
  const all = (access: Access, words = args): Operand[] => words.map((word) => ({ word, access }));
  if (keepsContent(program) || printsWords(program)) {
    const executed = program === 'find' ? /-(?:exec|execdir|ok) (\S+)/.exec(line)?.[1] : undefined;
    const opens = executed ? !keepsContent(executed) && !removesFiles(executed) : step.outlet === 'opened';
    return all(opens && listsNames(program) ? 'reads' : 'names');
  }
  if (removesFiles(program)) return all('removes');
  if (writesFiles(program)) return all('writes');
  if (editsFiles(program)) return [...all('reads'), ...all('writes')];
  if (copiesFiles(program)) return copied(program, args);
  if (filtersFiles(program)) return filtered(program, args, line);
  if (program === 'git' && /^(?:checkout \S+ -- |restore .*(?:-s|--source))/.test(line) && !line.includes(' HEAD '))
    return all('writes');
  if (program === 'git') return all(args.some(({ text }) => gitShows(text)) ? 'reads' : 'names', withoutSettings(args));
  if (/^(?:perl|ruby)$/.test(program) && /(?:^| )-\w{0,3}i/.test(line)) return all('writes');
  if (program === 'tar' && /^-?[a-z]{0,4}x/.test(line)) return all('writes', valuesOf(step.args, '-C'));
  if (showsFiles(program)) return all('reads');
  return args.map((word, index) => ({ word, access: accessOf(step, line, optionOf(word, args[index - 1]), word) }));
}

/** The option or variable that `word` is the value of. */
function optionOf({ text }: Word, before: Word | undefined): string {
  const own = /^([\w.-]{1,60})=/.exec(text)?.[1];
  const previous = before && /^-[\w-]+$/.test(before.text) ? before.text : '';
  return own?.startsWith('-') || !previous ? (own ?? '') : own ? `${previous} ${own}` : previous;
}

function accessOf({ program, runsReader }: Step, line: string, option: string, { text }: Word): Access {
  const [flag = ''] = option.split(' ');
  if (/(?:^|=)[@<]/.test(text) || /^--(?:from-file|set-file|upload-file|post-file)$/.test(flag)) return 'reads';
  if (OUTPUT.test(option)) return 'writes';
  if (MOUNT.test(flag)) return runsReader ? 'reads' : 'names';
  if (program === 'openssl') return showsKey(line) && !CREDENTIAL_NAME.test(option) ? 'reads' : 'names';
  const signsIn = CREDENTIAL_NAME.test(option) || /^[A-Z][\dA-Z_]*$/.test(option) || IMPORTS.test(line);
  return signsIn || MESSAGE.test(option) ? 'names' : 'reads';
}

function showsKey(line: string): boolean {
  if (/-text\b/.test(line) && /^(?:rsa|ec|pkey)\b/.test(line) && !/-pubin/.test(line)) return true;
  return !/^(?:x509|req|dgst|verify|s_client|s_server|ca|gen\w+)\b|-(?:pubout|noout|nokeys|export)\b/.test(line);
}

function valuesOf(args: readonly Word[], option: string): Word[] {
  return args.filter((_, index) => args[index - 1]?.text === option);
}

function withoutSettings(args: readonly Word[]): Word[] {
  return args.filter((_, index) => !/^(?:-c|-m|-S|-G)$/.test(args[index - 1]?.text ?? ''));
}

function copied(program: string, args: readonly Word[]): Operand[] {
  const takesValues = ['scp', 'rsync', 'install'].includes(program);
  const files = args.filter(
    ({ text }, index) => !text.startsWith('-') && !(takesValues && takesCopyValue(args[index - 1]?.text ?? '')),
  );
  const target = valuesOf(args, '-t')[0] ?? files.at(-1);
  if (!target) return [];
  const sources = files.filter((word) => word !== target);
  return [
    { word: target, access: 'writes' },
    ...sources.flatMap((word): Operand[] => [
      { word, access: 'reads', copiedTo: target.text },
      ...(SETTINGS_FOLDER.test(target.text) ? [{ word: placedIn(target, word), access: 'writes' } as const] : []),
      ...(isMove(program) ? [{ word, access: 'removes' } as const] : []),
    ]),
  ];
}

function placedIn(folder: Word, { text }: Word): Word {
  return { ...folder, text: `${folder.text}/${text.split(/[/\\]/).at(-1)}` };
}

function filtered(program: string, args: readonly Word[], line: string): Operand[] {
  const isPattern = (index: number): boolean => /^(?:-e|--regexp|-g|--glob|-[ABC])$/.test(args[index - 1]?.text ?? '');
  const isSearch = /grep|^rg$|^ag$/.test(program);
  // An empty word is a pattern to a search, and to `sed -i` the ending of no backup.
  const operands = args.filter(
    ({ text }, index) => (isSearch || text !== '') && !text.startsWith('-') && !isPattern(index),
  );
  const files = /(?:^| )(?:-e|--regexp|-f|-path)\b/i.test(line) && !/^awk/.test(program) ? operands : operands.slice(1);
  const onlyCounts = isSearch && /(?:^| )(?:-[a-zA-Z]{0,4}[clLq]|--(?:count|quiet|files))/.test(line);
  const isInPlace = !isSearch && /(?:^| )(?:-[a-zA-Z]{0,2}i|--in-?place)/.test(line);
  const access = isInPlace ? 'writes' : onlyCounts ? 'names' : 'reads';
  return files.map((word) => ({ word, access }));
}
