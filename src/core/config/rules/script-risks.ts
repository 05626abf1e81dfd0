import { secretFileAt } from '../../paths/secret-files';
import { isInterpreter, programOf, type Command } from '../commands';
import type { Word } from '../entry';
import { oneOf } from '../words';
import { hitOn, type EntryHit } from './rule';

const isDownloader = oneOf(
  'curl wget iwr irm invoke-webrequest invoke-restmethod start-bitstransfer bitsadmin certutil aria2c',
);
const isDecoder = oneOf('base64 base32 xxd openssl');
export const isSocket = oneOf('nc ncat netcat socat telnet');
const SIGNS_IN = /^--(?:key|cert|netrc-file|private-key|ssl-key)(?:=|$)/;

export const DOWNLOADS_AND_RUNS = 'The launch downloads code and runs it unseen.';

/** What the programs of a launch do together that no server needs. */
export function scriptRisks(commands: readonly Command[]): EntryHit[] {
  return [...pipelineRisks(commands), ...savedDownloads(commands)];
}

function pipelineRisks(commands: readonly Command[]): EntryHit[] {
  const hits = new Map<Command, EntryHit>();
  let source: Command | undefined;
  let holdsSecrets = false;
  commands.forEach((command, index) => {
    const { program, joint, args, head } = command;
    if (joint !== '|' && !isSubstituted(command)) [source, holdsSecrets] = [undefined, false];
    const sends = isDownloader(program) || isSocket(program);
    holdsSecrets ||= args.some(isSecretFile) || (/^(?:print)?env$/.test(program) && args.length === 0);
    if (sends && holdsSecrets)
      hits.set(command, hitOn(head, 'The launch sends keys or the whole environment over the network.'));
    if (source && joint === '|' && runsInput(command)) hits.set(source, unseenCode(source));
    if (!sends && !isDecoder(program)) return;
    source = command;
    if (isSubstituted(command) && runsSubstitution(command, commands[index - 1]))
      hits.set(command, unseenCode(command));
  });
  return [...hits.values()];
}

/** Also in `@FILE`, `<FILE` and `name=@FILE`, but not where it is the key that a connection signs in with. */
function isSecretFile({ text }: Word, index: number, args: readonly Word[]): boolean {
  if (text.includes('://') || SIGNS_IN.test(text) || SIGNS_IN.test(args[index - 1]?.text ?? '')) return false;
  return text.split(/[=@<]/).some((part) => secretFileAt(part) !== undefined);
}

function unseenCode({ head, program }: Command): EntryHit {
  return hitOn(head, isDecoder(program) ? 'The launch decodes hidden code and runs it.' : DOWNLOADS_AND_RUNS);
}

function isSubstituted({ joint }: Command): boolean {
  return ['$(', '<(', '`', '('].includes(joint);
}

/** As in `bash <(…)`, `eval $(…)` and `sh -c "$(…)"`, but not `TOKEN=$(…)`. */
function runsSubstitution({ outputRuns }: Command, outer: Command | undefined): boolean {
  return outputRuns || (outer !== undefined && runsInput(outer));
}

/** An interpreter with no script of its own. */
function runsInput({ program, args }: Command): boolean {
  const first = args.find(({ text }) => /^-s?$|^(?![-<>]|\d>|run$)/.test(text))?.text ?? '-';
  return isInterpreter(program) && ['-', '-s', '/dev/stdin'].includes(first);
}

/** A file that one command downloads and a later one runs. */
function savedDownloads(commands: readonly Command[]): EntryHit[] {
  const saved = new Map<string, Word>();
  const hits = new Map<Word, EntryHit>();
  for (const { program, head, args } of commands) {
    const script =
      isInterpreter(program) || program === 'java' ? args.find(({ text }) => !text.startsWith('-')) : undefined;
    const downloader = saved.get(script ? programOf(script.text) : program);
    if (downloader) hits.set(downloader, hitOn(downloader, DOWNLOADS_AND_RUNS));
    if (isDownloader(program)) for (const file of savedFiles(program, args)) saved.set(programOf(file), head);
  }
  return [...hits.values()];
}

function savedFiles(program: string, args: readonly Word[]): string[] {
  const texts = args.map(({ text }) => text);
  const keepsName =
    program !== 'curl' || texts.some((text) => /^(?:-[a-zA-NP-Z]*O[a-zA-Z]*|--remote-name)$/.test(text));
  return texts.flatMap((text, index) => {
    if (text.includes('://')) return keepsName ? text.split('?', 1) : [];
    const isOutput = /^(?:-[a-z]*o|--output(?:-document)?|-outfile|-destination|>)$/i.test(texts[index - 1] ?? '');
    return isOutput || program === 'certutil'
      ? [text]
      : (/^(?:>|--output(?:-document)?=)(.+)/.exec(text)?.slice(1) ?? []);
  });
}
