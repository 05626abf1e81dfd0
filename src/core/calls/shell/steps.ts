import { commandsOfScript, isPowerShell, isShell, type Command } from '../../config/commands';
import type { Word } from '../../config/entry';
import { oneOf, readOptions, sliceWord, spanOf } from '../../config/words';
import { countWhile } from '../../text/search';
import {
  isKnownProgram,
  isNetworkProgram,
  keepsContent,
  printsWords,
  showsFiles,
  takesOnlyFiles,
  writesFiles,
} from './programs';
import { takeApart, type Redirection, type ScriptParts } from './take-apart';

/**
 * Where a command's output goes.
 * - `shown`: to the model, or into a file.
 * - `consumed`: into a program that prints nothing of it.
 * - `captured`: into a variable, or an option or header that signs in.
 * - `sent`: to another computer.
 * - `opened`: it is taken for the names of files to read.
 */
export type Outlet = 'shown' | 'consumed' | 'captured' | 'sent' | 'opened';

/** A command that has only its own arguments, and not those of a command that it runs. */
export interface Step extends Command {
  readonly redirections: readonly Redirection[];
  readonly outlet: Outlet;
  /** It hands its arguments and input to another computer. */
  readonly sends: boolean;
  /** The command that it runs elsewhere, such as in a container, prints files. */
  readonly runsReader?: boolean;
}

const DEEPEST = 4;
/** In a longer script, variables are not followed to their uses. */
const LONGEST_FOLLOWED = 16 * 1024;
const takesSshValue = oneOf('-i -p -o -l -F -J -L -R -D -b -c -E -S -W -m');
const runsLine = oneOf('eval su cmd');
const isContainerTool = oneOf('docker podman nerdctl');
/** Programs that know where to send, each with the words that make it do so. */
const DELIVERIES: ReadonlyMap<string, RegExp> = new Map([
  ['gh', /^(?:gist|issue|pr|release|secret) (?:create|comment|edit|review|upload|set)|^api .*-[fF] |--input/],
  ['glab', /^(?:snippet|issue|mr|release) (?:create|note|update|upload)/],
  ['aws', /\bs3 (?:cp|sync|mv) .* s3:|\bput-object\b/],
  ['az', /\bupload/],
  ...['gsutil', 'gcloud'].map((program) => [program, /\b(?:cp|rsync) .* gs:/] as const),
  ...['scp', 'rsync', 'rclone'].map((program) => [program, /(?:^| )[^\s:]{2,256}:\S*$/] as const),
  ...['mail', 'mailx', 'sendmail', 'mutt', 'swaks'].map((program) => [program, /^/] as const),
  ['openssl', /^s_client/],
]);
const LOOPBACK = /(?:^|[\s/@])(?:localhost|127(?:\.\d{1,3}){3}|\[::1\]|0\.0\.0\.0)(?![\w.@-])/;
const OTHER_HOST = /\/\/(?!(?:localhost|127(?:\.\d{1,3}){3}|\[::1\]|0\.0\.0\.0)(?::\d{1,5})?(?:[\s/"'?]|$))/;
/** What stands before a value that is kept in the environment or used to sign in. */
export const SIGNS_IN =
  /(?:\b(?:export|eval|env|source)|bearer|token:?|api-?key:|authorization:|(?:^|\s)-(?:u|-user) "?[\w.@-]{0,64}:|--(?:password|token|api-key)=?)[ "]{0,2}$/i;

export function stepsOf(script: Word): Step[] {
  return stepsIn(script, takeApart(script), 'shown', 0);
}

/** The arguments as one line: of a very long one, both ends. */
export function lineOf({ args }: Command): string {
  const ends = args.length > 40 ? [...args.slice(0, 30), ...args.slice(-10)] : args;
  return ends.map(({ text }) => (text.length > 200 ? `${text.slice(0, 100)} ${text.slice(-100)}` : text)).join(' ');
}

export function isSaved({ isOutput, text }: Redirection): boolean {
  return isOutput && text !== '/dev/null';
}

function stepsIn(script: Word, parts: ScriptParts, outlet: Outlet, depth: number): Step[] {
  const found = ownCommands(parts);
  const placeOf = ({ offset }: Word): number => Math.max(0, countWhile(found, ({ head }) => head.offset <= offset) - 1);
  // `> file` is a command by itself.
  if (found.length === 0 && parts.redirections.length > 0)
    found.push({ program: ':', head: parts, args: [], joint: '' });
  const redirections = found.map((): Redirection[] => []);
  for (const redirection of parts.redirections) redirections[placeOf(redirection)]?.push(redirection);

  const steps: Step[] = [];
  found.reduceRight<Step | undefined>((following, command, index) => {
    const next = following?.joint === '|' ? following : undefined;
    const own = redirections[index] ?? [];
    const sends = sendsOut(command) || own.some(({ text }) => /^\/dev\/(?:tcp|udp)\//.test(text));
    const { program, head, args, joint } = command;
    return (steps[index] = {
      program,
      head,
      args,
      joint,
      redirections: own,
      sends,
      outlet: next ? inletOf(next) : outlet,
    });
  }, undefined);

  const inner = (source: Word, itsOutlet: Outlet): Step[] =>
    depth < DEEPEST ? stepsIn(source, takeApart(source), itsOutlet, depth + 1) : [];
  return [
    ...steps.flatMap((step, index) => {
      const nested = found[index]?.nested;
      if (!nested) return step;
      const innerSteps = inner(nested, step.outlet);
      return [{ ...step, runsReader: innerSteps.some(({ program }) => showsFiles(program)) }, ...innerSteps];
    }),
    ...parts.fedScripts.flatMap((fed) => inner(fed, outlet)),
    ...parts.substitutions.flatMap((substitution) =>
      stepsIn(script, substitution, substitutedInto(steps[placeOf(substitution)], substitution, script), depth),
    ),
  ];
}

type Found = Command & { readonly nested?: Word };

function ownCommands(parts: ScriptParts): Found[] {
  const all = commandsOfScript(parts);
  let covered = -1;
  return all.flatMap((command, index): Found[] => {
    const { program, head, args, joint } = command;
    if (head.offset < covered) return [];
    const inner = innerLine(command);
    const [first] = inner;
    const end = spanOf(args.at(-1) ?? head).end;
    if (first || takesOnlyFiles(program) || program === 'git') covered = end;
    const limit = first?.offset ?? (covered === end ? Infinity : (all[index + 1]?.head.offset ?? Infinity));
    const nested =
      !first || /\s/.test(first.text) ? first : sliceWord(parts, first.offset - parts.offset, end - parts.offset);
    return [{ program, head, args: args.filter(({ offset }) => offset < limit), joint, nested }];
  });
}

/** The words that a command hands to a shell, here or on another computer. */
function innerLine({ program, args }: Command): readonly Word[] {
  if (program === 'ssh') return readOptions(readOptions(args, takesSshValue).operands.slice(1), takesSshValue).operands;
  const isShellLike = isShell(program) || isPowerShell(program) || runsLine(program);
  const start = isShellLike
    ? args.findIndex(({ text }) => /\s/.test(text))
    : isContainerTool(program) && args.some(({ text }) => text === 'run' || text === 'exec')
      ? args.findIndex(({ text }, index) => isKnownProgram(text) && !args[index - 1]?.text.startsWith('--'))
      : -1;
  return start === -1 ? [] : args.slice(start);
}

function sendsOut(command: Command): boolean {
  const delivery = DELIVERIES.get(command.program);
  if (delivery) return delivery.test(lineOf(command));
  if (!isNetworkProgram(command.program)) return false;
  const line = lineOf(command);
  return !LOOPBACK.test(line) || command.args.some(({ text }) => OTHER_HOST.test(text));
}

/** Where what is piped into `step` ends up. */
function inletOf(step: Step): Outlet {
  const line = lineOf(step);
  if (step.sends || step.outlet === 'sent') return 'sent';
  if (step.program === 'xargs') return step.outlet === 'shown' ? 'opened' : step.outlet;
  if (step.program === 'read') return 'opened';
  const consumes =
    keepsContent(step.program) ||
    /--(?:password-stdin|with-token|import)\b/.test(line) ||
    (step.program === 'grep' && /(?:^| )-[a-z]{0,4}[cq]/.test(line));
  if (consumes) return 'consumed';
  return writesFiles(step.program) || step.redirections.some(isSaved) ? 'shown' : step.outlet;
}

function substitutedInto(outer: Step | undefined, { offset }: Word, script: Word): Outlet {
  const start = offset - script.offset;
  const before = script.text.slice(Math.max(0, start - 100), start).replace(/(?:[$<]\(|`)$/, '');
  if (SIGNS_IN.test(before)) return 'captured';
  const variable = /(?:^|[\s(;])([A-Za-z_]\w{0,60})="?$/.exec(before)?.[1];
  const last = outer?.args.at(-1);
  const isInArgument = last !== undefined && (outer?.head.offset ?? 0) < offset && offset < spanOf(last).end;
  if (variable && !(isInArgument && (outer?.sends || printsWords(outer?.program ?? ''))))
    return outletOfVariable(variable, script.text);
  if (!outer) return 'shown';
  return printsWords(outer.program) || outer.sends
    ? inletOf(outer)
    : keepsContent(outer.program)
      ? 'consumed'
      : 'opened';
}

/** A variable is captured for as long as every use of it signs in. */
function outletOfVariable(name: string, script: string): Outlet {
  if (script.length > LONGEST_FOLLOWED) return 'opened';
  const leads = script.split(new RegExp(`\\$\\{?${name}\\b`), 16).slice(0, -1);
  const exposing = leads.map((lead) => lead.slice(-200)).filter((lead) => !SIGNS_IN.test(lead));
  if (exposing.length === 0) return 'captured';
  return exposing.some((lead) => lead.split(/[\s;&|]/).some(isNetworkProgram)) ? 'sent' : 'opened';
}
