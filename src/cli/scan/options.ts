import { InvalidArgumentError, type Command } from 'commander';
import { LIMITS } from '../../core/limits';

/** How `scan`, and every command built on it, finds and lists servers. */
export interface ScanOptions {
  readonly yes?: boolean;
  readonly offline?: boolean;
  readonly user?: boolean;
  readonly separate?: boolean;
  readonly timeout: number;
  readonly lockfile?: string;
  readonly server?: readonly string[];
  readonly header?: readonly string[];
  readonly bearer?: string;
}

export interface ScanRequest extends ScanOptions {
  readonly paths: readonly string[];
  /** What follows `--`. */
  readonly command: readonly string[];
}

/** Timers overflow past this. */
const LONGEST_SECONDS = 2_000_000;

function seconds(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value <= LONGEST_SECONDS))
    throw new InvalidArgumentError('It must be a positive number of seconds.');
  return value;
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function addScanOptions(command: Command): Command {
  return command
    .usage('[options] [PATH...] [-- CMD...]')
    .argument(
      '[PATH...]',
      'a config file, a saved listing, a folder, a URL, npm:NAME[@VERSION] or - (default: the configs of this folder)',
    )
    .option('-y, --yes', 'start or contact every server without asking')
    .option('--offline', 'start and contact nothing')
    .option('--user', 'add the user-level configs')
    .option('--separate', 'judge each file alone, for a catalogue')
    .option('--server <name>', 'only this server (may be repeated)', repeated)
    .option('--timeout <seconds>', 'how long one server may take', seconds, LIMITS.listingSeconds)
    .option('--lockfile <file>', 'use this lockfile in place of toolvet.lock')
    .option('--header <header>', '"Name: value" for a remote server (may be repeated; or TOOLVET_HEADERS)', repeated)
    .option('--bearer <token>', 'a bearer token for a remote server (or TOOLVET_BEARER)');
}

/** Commander drops the `--`, so the split between paths and a command is taken from the raw arguments. */
export function requestOf(command: Command): ScanRequest {
  const dashes = process.argv.indexOf('--');
  const words = dashes === -1 ? [] : process.argv.slice(dashes + 1);
  if (dashes !== -1 && words.length === 0) command.error('error: a command must follow --');
  return {
    ...command.opts<ScanOptions>(),
    paths: command.args.slice(0, command.args.length - words.length),
    command: words,
  };
}
