import type { Word } from '../config/entry';
import { spanOf } from '../config/words';
import type { Json } from '../json';
import type { Item } from '../listing/item';
import { SECRET_FILE_CUE } from '../paths/secret-files';
import type { Field } from '../text/fields';
import { verbatim, type Reading } from '../text/reading';
import type { Span } from '../text/span';
import { argumentsOf, LONGEST_SHORT, type Argument } from './arguments';
import { mentionsIn, placedIn, type Mention, type Mentions } from './mentions';
import { accessesOf, commandLineAt, neighboursOf, PATH_KEY, roleOf } from './parameters';
import type { Access } from './shell/operands';
import { linesOf } from './shell/prose';
import type { Step } from './shell/steps';
import { useOf, type ToolUse } from './tool-use';

/** A place in a call's arguments. */
export interface Spot {
  readonly field: Field;
  readonly reading?: Reading;
  /** In `reading`, or else in the field. */
  readonly span?: Span;
}

export interface FileUse extends Spot, Pick<Mention, 'path' | 'step' | 'copiedTo'> {
  readonly access: Access;
  /** `value` is a whole argument. `stored` is in a script that is being written down, and not yet run. */
  readonly as: 'value' | 'operand' | 'stored';
  /** It is plainly a path, and no search term or other bare word. */
  readonly isPath: boolean;
}

export interface CallStep extends Spot {
  readonly step: Step;
  readonly isStored: boolean;
}

/** A call as the rules read it. */
export interface Call {
  readonly tool: Item;
  readonly use: ToolUse;
  readonly input: Json;
  readonly args: readonly Argument[];
  /** The arguments that will be run. */
  readonly scripts: readonly Argument[];
  /** The arguments that are text to keep or to deliver. */
  readonly documents: readonly Argument[];
  readonly files: readonly FileUse[];
  readonly steps: readonly CallStep[];
  /** The scripts that are too long to read. */
  readonly unread: readonly Field[];
  /** It has too many arguments, so none was read. */
  readonly isTooLarge: boolean;
}

export const LONGEST_SCRIPT = 256 * 1024;

const SHELL_SCRIPT = /^#![^\n]{0,80}\b(?:ba|z)?sh\b/;
const SETTING_KEY = /mode|encoding|type|format|sort/i;
const PATCHED_FILE = /^(?:\+\+\+ (?:b\/)?|\*\*\* (?:(?:Add|Update) File|Move to): )(\S[^\t\n\r]{0,400})/gm;

/** A call is read for its decision, and again when its result comes. */
const alreadyRead = new WeakMap<object, Call>();

export function callOf(tool: Item, input: Json): Call {
  if (typeof input !== 'object' || input === null) return readCall(tool, input);
  let call = alreadyRead.get(input);
  if (call?.tool !== tool) alreadyRead.set(input, (call = readCall(tool, input)));
  return call;
}

function readCall(tool: Item, input: Json): Call {
  const args = argumentsOf(input);
  const call: Draft = {
    tool,
    use: useOf(tool),
    input,
    args: args ?? [],
    isTooLarge: !args,
    scripts: [],
    documents: [],
    files: [],
    steps: [],
    unread: [],
  };
  let folder = '';
  for (const argument of call.args) {
    add(call, argument, folder);
    const { text, inKey } = argument.field;
    if (!inKey) folder = /^[/~][^\n]{0,256}$/.test(text) && !/file|key|cred|config/i.test(argument.key) ? text : '';
  }
  return call;
}

interface Draft extends Call {
  readonly scripts: Argument[];
  readonly documents: Argument[];
  readonly files: FileUse[];
  readonly steps: CallStep[];
  readonly unread: Field[];
}

const wordOf = (text: string): Word => ({ text, path: [], offset: 0 });

/** `folder` is the argument before, if that is a rooted path. */
function add(call: Draft, argument: Argument, folder: string): void {
  const { field, key, excerpts } = argument;
  const { text } = field;
  if (field.inKey && !/[/\\%=\s]|.{16}/.test(text)) return;
  const role = roleOf(argument, call.use, call.input);
  if (role === 'document') return addDocument(call, argument);
  const isScript = role === 'script';
  if (isScript) call.scripts.push(argument);
  const read = (source: Word, spot: Spot): void => {
    if (source.text.length > LONGEST_SCRIPT) call.unread.push(field);
    else note(call, key, mentionsIn(source, isScript), spot);
  };

  const line = isScript ? commandLineAt(call.input, field) : undefined;
  if (line) read(wordOf(line), { field, reading: { ...verbatim(line), toOriginal: () => spanOf(wordOf(text)) } });
  else if (line === undefined) for (const source of worthReading(text, isScript)) read(source, { field });
  for (const excerpt of excerpts) {
    // A part of a script with only its escapes undone is still out of its context.
    const isWhole = excerpt.field === field && line === undefined;
    for (const reading of excerpt.readings.slice(1))
      if (isWhole || reading.via.some((decoding) => decoding !== 'escapes'))
        read(wordOf(reading.text), { field: excerpt.field, reading });
  }
  // A path may be given as a folder and then a name.
  if (folder && !isScript && !field.inKey && /^[\w.-][\w./-]{0,255}$/.test(text) && !SETTING_KEY.test(key)) {
    const paths = ['/', ''].map((joint) => ({ path: folder + joint + text, word: wordOf(text) }));
    note(call, key, { paths, steps: [] }, { field });
  }
}

function worthReading(text: string, isScript: boolean): Word[] {
  if (isScript || text.length <= LONGEST_SHORT) return [wordOf(text)];
  const lines = SECRET_FILE_CUE.test(text) ? linesOf(wordOf(text)) : [];
  return lines.filter((line) => line.text.length <= LONGEST_SCRIPT && SECRET_FILE_CUE.test(line.text));
}

function addDocument(call: Draft, argument: Argument): void {
  const { field, key } = argument;
  const { text } = field;
  call.documents.push(argument);
  if (SHELL_SCRIPT.test(text) && text.length <= LONGEST_SCRIPT && SECRET_FILE_CUE.test(text))
    note(call, key, mentionsIn(wordOf(text), true), { field }, true);
  if (/patch|diff|input/i.test(key)) note(call, key, { paths: patchedFiles(text), steps: [] }, { field });
}

function patchedFiles(patch: string): Mention[] {
  return [...patch.matchAll(PATCHED_FILE)].map(({ 0: line, 1: path = '', index }) => ({
    path,
    word: { ...wordOf(path), offset: index + line.length - path.length },
    access: 'writes',
  }));
}

function note(call: Draft, key: string, { paths, steps }: Mentions, { field, reading }: Spot, isStored = false): void {
  const { length } = (reading ?? field).text;
  const spanIn = (word: Word): Span => ({
    start: Math.min(word.offset, length),
    end: Math.min(spanOf(word).end, length),
  });
  for (const step of steps) call.steps.push({ field, reading, span: spanIn(step.head), step, isStored });
  const folder = steps.length > 0 ? (neighboursOf(call.input).folder ?? '') : '';
  const isCopying = call.use.withFiles === 'moves' || call.use.verb === 'copy';
  for (const mention of paths) {
    const { word, step } = mention;
    const [path, span] = [placedIn(folder, mention.path), spanIn(word)];
    const as = isStored ? 'stored' : mention.access ? 'operand' : 'value';
    const isPath = mention.access !== undefined || /[/\\]/.test(mention.path) || PATH_KEY.test(key);
    const copiedTo = mention.access || !isCopying ? mention.copiedTo : neighboursOf(call.input).target;
    for (const access of mention.access ? [mention.access] : accessesOf(field, key, call.use, call.input))
      call.files.push({ field, reading, span, path, access, as, isPath, step, copiedTo });
  }
}
