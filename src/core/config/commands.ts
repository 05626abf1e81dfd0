import type { Launch, Word, WrittenLaunch } from './entry';
import { statementsOf } from './shell';
import { oneOf, readOptions } from './words';

/** One program that a launch runs. */
export interface Command {
  /** In lower case, with no folder and no Windows extension. */
  readonly program: string;
  readonly head: Word;
  readonly args: readonly Word[];
  /** The shell operator before it, if any. */
  readonly joint: string;
  /** What it prints is run as a command, as in `sh -c "$(…)"`. */
  readonly outputRuns?: boolean;
}

const DEEPEST_WRAPPING = 12;

export const isShell = oneOf('sh bash zsh dash ksh ash fish');
export const isPowerShell = oneOf('powershell pwsh');
const isNpxScript = oneOf('-c --call');
const takesNpxValue = oneOf('-c --call -p --package --registry');
const isEvaluator = oneOf('eval iex invoke-expression [scriptblock]::create source .');

export function isRuntime(program: string): boolean {
  return /^(?:node|bun|deno|python[\d.]*|py|ruby|perl|php|osascript)$/.test(program);
}

export function isInterpreter(program: string): boolean {
  return program === 'cmd' || [isShell, isPowerShell, isEvaluator, isRuntime].some((test) => test(program));
}

/** For code in any language. */
export function evaluatesText(code: string): boolean {
  return /\b(?:eval|exec|execSync|Function|system|runIn\w{3,4}Context)\b/.test(code);
}

/** Programs that run the rest of their line, each with its options that take a value. */
const PREFIXES = new Map([
  ['env', oneOf('-u --unset -C --chdir')],
  ['sudo', oneOf('-u --user -g --group -D --chdir')],
  ['doas', oneOf('-u')],
  ['wsl', oneOf('-d --distribution -u --user --cd --shell-type')],
  ['nice', oneOf('-n')],
  ['timeout', oneOf('-k -s')],
  ['xargs', oneOf('-I -n -P -d')],
  ['watch', oneOf('-n')],
  ...[
    'exec',
    'nohup',
    'command',
    'call',
    'time',
    'setsid',
    'stdbuf',
    'busybox',
    'cross-env',
    'then',
    'do',
    'else',
    'if',
    'elif',
    'while',
    'until',
    '!',
    '{',
  ].map((program) => [program, oneOf('')] as const),
]);

const known = new WeakMap<WrittenLaunch, readonly Command[]>();

/** Every program that an entry may run, in order, wrappers such as `cmd /c` and what they run alike. */
export function commandsOf(written: WrittenLaunch): readonly Command[] {
  let commands = known.get(written);
  if (!commands) {
    const unused = written.extras.filter(
      ({ path }) => path[0] === 'command' || (path[0] === 'args' && written.transport !== 'stdio'),
    );
    const helper = written.headersHelper ?? written.extras.find(({ name }) => name === 'headersHelper');
    const lines = written.transport === 'stdio' ? written.words : unused;
    known.set(written, (commands = [...commandLine(lines), ...script(helper ? [helper] : [], '', 0)]));
  }
  return commands;
}

/** For a launch with no file behind it. A word's path is its place in the command line. */
export function commandsOfLaunch(launch: Launch): Command[] {
  if (launch.transport !== 'stdio') return [];
  return commandLine([launch.command, ...launch.args].map((text, index) => ({ text, path: [index], offset: 0 })));
}

/** Some clients accept a whole line as `command`. */
export function isWholeLine(command: string): boolean {
  return /^[\w.-]+\s/.test(command);
}

/** For a script that a call holds. */
export function commandsOfScript(source: Word): Command[] {
  return script([source], '', 0);
}

function commandLine(words: readonly Word[]): Command[] {
  return isWholeLine(words[0]?.text ?? '') ? script(words, '', 0) : unwrap(words, '', 0);
}

function script(words: readonly Word[], joint: string, depth: number): Command[] {
  return statementsOf(words).flatMap((statement, index, all) => {
    const before = all[index - 1];
    const outputRuns =
      ['$(', '`'].includes(statement.joint) && before?.words.length === 0 && ![')', '`'].includes(before.joint);
    return unwrap(statement.words, statement.joint || joint, depth + 1).map((command) =>
      outputRuns ? { ...command, outputRuns } : command,
    );
  });
}

function unwrap(words: readonly Word[], joint: string, depth: number): Command[] {
  const start = words.findIndex(({ text }) => !/^(?:\w+=|\d+[smh]?$)/.test(text));
  const head = words[start];
  if (!head || head.text.startsWith('-')) return [];
  const command = { program: programOf(head.text), head, args: words.slice(start + 1), joint };
  return depth >= DEEPEST_WRAPPING ? [command] : [command, ...innerCommands(command, depth)];
}

function innerCommands({ program, args, joint }: Command, depth: number): Command[] {
  const after = (flag: RegExp): Word[] => {
    const index = args.findIndex(({ text }) => flag.test(text));
    return index === -1 ? [] : args.slice(index + 1);
  };
  const takesValue = PREFIXES.get(program);
  if (takesValue) return unwrap(readOptions(args, takesValue).operands, joint, depth + 1);
  if (isShell(program))
    return script(readOptions(after(/^-(?=[a-z]*c)[a-z]+$/), oneOf('')).operands.slice(0, 1), joint, depth);
  if (program === 'cmd') return script(after(/^\/[ck]$/i), joint, depth);
  if (program === 'eval') return script(args, joint, depth);
  if (isPowerShell(program))
    return script(readOptions(args, (option) => /^-(?:ex|ep|w)/i.test(option)).operands, joint, depth);
  const calls =
    program === 'npx' ? readOptions(args, takesNpxValue).options.filter(({ name }) => isNpxScript(name)) : [];
  if (calls.length > 0) return script(calls, joint, depth);
  // Any other program may be given a command too, as in `op run -- CMD` and `docker exec NAME sh -c SCRIPT`.
  const inner = args.findIndex(({ text }, index) => args[index - 1]?.text === '--' || isShell(programOf(text)));
  return inner === -1 ? [] : unwrap(args.slice(inner), joint, depth + 1);
}

export function programOf(command: string): string {
  const name = command.slice(Math.max(command.lastIndexOf('/'), command.lastIndexOf('\\')) + 1);
  return name
    .toLowerCase()
    .replaceAll(/["'^]/g, '')
    .replace(/\.(?:exe|cmd|bat|ps1)$/, '');
}
