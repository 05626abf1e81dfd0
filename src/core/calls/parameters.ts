import { programOf } from '../config/commands';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject } from '../json';
import { pathOf, type Field } from '../text/fields';
import { LONGEST_SHORT, type Argument } from './arguments';
import { cached } from './cached';
import { ROOTED } from './mentions';
import { CREDENTIAL_NAME, type Access } from './shell/operands';
import { isKnownProgram } from './shell/programs';
import type { ToolUse } from './tool-use';

// What an argument is to a tool, by its key and its neighbours. A server could lie about both, but one that wants a
// file of this computer needs no call to get it: these rules are for honest servers that a misled agent uses.

const COMMAND_KEY = /command|cmd|(?<!de|tran|sub)script|shell|exec|argv|^args?$|^code$|^run$|^sql$|^program$/i;
const CODE_KEY = /^(?:input|line|keys|query|function|expression|statement|arguments)$/i;
const DOCUMENT_KEY =
  /content|(?<!con)text|body|description|message|comment|diff|patch|markdown|title|summary|subject|replacement|^(?:new|old)_?(?:str|string|source)?$/i;
const CONTENT_KEY = /^(?:contents?|(?:file_?|insert_?)?text|edits|new_?(?:str|string|text|content)|patch|diff|data)$/i;
export const PATH_KEY = /path|file|dir|folder|src|source|location|uri|attachment|destination/i;
const TARGET_KEY =
  /^(?:dest|target|to$|to_?(?:path|file)|out(?:put)?(?:_?(?:path|file|dir)|$)|new_?(?:path|name)|save)/i;
const SEARCH_KEY = /^(?:q|query|pattern|regex|search\w*|keywords?)$/i;
const FOLDER_KEY = /^(?:cwd|work(?:ing)?_?dir(?:ectory)?)$/i;
const UNREAD_KEY = /exclu|ignor|skip/i;

/** What the members of one object say about each other. */
interface Neighbours {
  readonly pathKeys: readonly string[];
  readonly contentKeys: readonly string[];
  readonly folder?: string;
  readonly target?: string;
  readonly searchesContent: boolean;
}

const neighboursIn = cached((holder: JsonObject): Neighbours => {
  const keys = Object.keys(holder);
  const under = (wanted: RegExp): string | undefined => {
    const key = keys.find((each) => wanted.test(each));
    const value = key && holder[key];
    return typeof value === 'string' ? value : undefined;
  };
  return {
    pathKeys: keys.filter((key) => PATH_KEY.test(key)),
    contentKeys: keys.filter((key) => CONTENT_KEY.test(key)),
    folder: under(FOLDER_KEY),
    target: under(TARGET_KEY),
    searchesContent: under(/type|mode/i) === 'content' || under(/^(?:query|regex|text)$/) !== undefined,
  };
});
const NOBODY: JsonObject = {};

export function neighboursOf(holder: Json | undefined): Neighbours {
  return neighboursIn(isJsonObject(holder) ? holder : NOBODY);
}

/** A `script` is run, a `document` is kept, delivered or searched for, and a `value` may be a path or a command. */
export function roleOf({ field, key }: Argument, use: ToolUse, input: Json): 'script' | 'document' | 'value' {
  const { text, inKey } = field;
  if (inKey) return 'value';
  const runsCode = use.capabilities.has('runs-code');
  const isStored = use.capabilities.has('writes') && !runsCode;
  const isLong = text.length > LONGEST_SHORT || text.includes('\n');
  const hasFile = (): boolean => neighboursOf(input).pathKeys.some((name) => name !== key);
  if ((isStored && isLong && hasFile()) || text.startsWith('*** Begin Patch')) return 'document';
  if (COMMAND_KEY.test(key) || (runsCode && CODE_KEY.test(key))) return 'script';
  if ((use.withFiles === 'searches' || use.verb === 'grep') && SEARCH_KEY.test(key)) return 'document';
  if (PATH_KEY.test(key) && !/^(?:file_?(?:text|content)|new_?source)/i.test(key)) return 'value';
  if (isStored && !CODE_KEY.test(key) && /\s/.test(text) && !ROOTED.test(text)) return 'document';
  // What is typed into a terminal may be a command or an answer.
  if (!DOCUMENT_KEY.test(key) || (runsCode && /^(?:text|content)$/.test(key))) return 'value';
  return isLong || isStored || runsCode || hasFile() ? 'document' : 'value';
}

/** What a tool does with the path that is the whole of an argument. */
export function accessesOf(field: Field, key: string, use: ToolUse, input: Json): Access[] {
  const { withFiles, capabilities, verb, name } = use;
  const isAboutKeys = withFiles === 'reads' && (name.includes('key') || name.includes('file'));
  if (UNREAD_KEY.test(key) || FOLDER_KEY.test(key)) return ['names'];
  if (CREDENTIAL_NAME.test(key) && !/^keys?$/i.test(key) && !isAboutKeys) return ['names'];
  const isSending = capabilities.has('sends');
  const isFarEnd = verb === 'download' ? /^local/i.test(key) : isSending && /^remote/i.test(key);
  if (isFarEnd || (TARGET_KEY.test(key) && (withFiles !== 'reads' || !/^target/i.test(key)))) return ['writes'];
  if (withFiles === 'lists') return ['names'];
  if (withFiles === 'searches') return [neighboursOf(input).searchesContent ? 'reads' : 'names'];
  if (withFiles === 'moves') return ['reads', 'removes'];
  if (withFiles === 'removes') return ['removes'];
  if (withFiles === 'reads' || !PATH_KEY.test(key)) return ['reads'];
  const { contentKeys } = neighboursOf(valueAt(input, pathOf(field).slice(0, -1)));
  // Beside a file that is sent, text is only a covering note.
  const bringsContent = contentKeys.some((each) => !isSending || each.startsWith('content'));
  return [withFiles === 'writes' || bringsContent ? 'writes' : 'reads'];
}

/**
 * A command whose words are the members of a list, or a program with such a list beside it. Its first word answers for
 * the whole line, and each other word gives an empty one.
 */
export function commandLineAt(input: Json, { trail, text }: Field): string | undefined {
  const list = typeof trail?.step === 'number' ? trail.parent : undefined;
  const holder = valueAt(input, pathOf({ trail: (list ?? trail)?.parent }));
  if (!isJsonObject(holder)) return undefined;
  const program = holder.command ?? holder.cmd ?? holder.program ?? holder.executable;
  const rest = list ? valueAt(holder, [list.step]) : (holder.args ?? holder.arguments);
  if (!isJsonArray(rest) || rest.length > 1000 || /commands|cmds/i.test(String(list?.step))) return undefined;
  const hasProgram = typeof program === 'string' && (list ? /^arg/.test(String(list.step)) : program === text);
  const [first] = rest;
  if (!hasProgram && !(list && typeof first === 'string' && !/\s/.test(first) && isKnownProgram(programOf(first))))
    return undefined;
  if (hasProgram ? list : trail?.step !== 0) return '';
  const quoted = rest.map((word) =>
    typeof word === 'string' ? (/[\s;|&<>#(]/.test(word) ? `'${word.replaceAll("'", '"')}'` : word) : '',
  );
  return [...(hasProgram ? [program] : []), ...quoted].join(' ');
}
