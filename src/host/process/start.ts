import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import spawn from 'cross-spawn';
import { codeOf, messageOf } from '../../core/errors';
import type { StdioTarget } from '../target';
import { treeOf, type ProcessTree } from './tree';

/** How long a server may take to clean up after SIGTERM. */
const KILL_AFTER_MS = 1000;

export const FATAL_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface ExitStatus {
  /** A sentence for the user. */
  readonly reason: string;
  /** As a shell would give it. */
  readonly exitCode: number;
  /** It ended because we signalled it. */
  readonly wasStopped?: boolean;
}

export interface ServerProcess extends Pick<ChildProcessWithoutNullStreams, 'stdin' | 'stdout' | 'stderr'> {
  /** Settles once its output has been read and its whole tree is gone. */
  readonly ended: Promise<ExitStatus>;
  /** Closes its input, allows it `patienceMs` to leave by itself, then ends its tree. */
  stop(patienceMs: number): void;
}

const running = new Set<ProcessTree>();

function killRunning(): void {
  for (const tree of running) {
    tree.survey();
    tree.kill();
  }
}

/** For a command-line program only: turns fatal signals into an exit, which takes every server along. */
export function exitOnSignals(): void {
  for (const signal of FATAL_SIGNALS) process.off(signal, exitOn).once(signal, exitOn);
}

function exitOn(signal: NodeJS.Signals): void {
  process.exit(exitCodeOf(signal));
}

export function startProcess(target: StdioTarget): ServerProcess {
  const { command, args, cwd, env } = target;
  const child = spawn(command, args, {
    cwd,
    env,
    detached: process.platform !== 'win32',
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  // A write to a server that has died fails; its exit says why.
  child.stdin.on('error', () => undefined);
  const tree = treeOf(child);
  if (tree) {
    if (running.size === 0) process.on('exit', killRunning);
    running.add(tree);
  }

  const timers: NodeJS.Timeout[] = [];
  let wasStopped = false;
  const terminate = (): void => {
    wasStopped ||= child.exitCode === null && child.signalCode === null;
    tree?.terminate();
  };
  const stop = (patienceMs: number): void => {
    if (!tree || !running.has(tree)) return;
    tree.survey();
    child.stdin.end();
    timers.push(setTimeout(terminate, patienceMs), setTimeout(abandon, patienceMs + KILL_AFTER_MS));
  };
  const abandon = (): void => {
    tree?.survey();
    tree?.kill();
    // A daemon that left the tree could hold these open for ever.
    timers.push(setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), KILL_AFTER_MS));
  };
  child.once('exit', () => stop(0));

  const ended = new Promise<ExitStatus>((resolve) => {
    child.on('error', (error) => resolve({ reason: whyNotStarted(error, target), exitCode: 127 }));
    child.once('close', (code, signal) => {
      timers.forEach(clearTimeout);
      if (tree) {
        tree.kill();
        running.delete(tree);
        if (running.size === 0) process.off('exit', killRunning);
      }
      resolve(
        signal
          ? { reason: `The server was ended by ${signal}.`, exitCode: exitCodeOf(signal), wasStopped }
          : { reason: `The server exited with code ${code}.`, exitCode: code ?? 1 },
      );
    });
  });
  return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, ended, stop };
}

function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}

function whyNotStarted(error: Error, { command, cwd }: StdioTarget): string {
  if (!existsSync(cwd)) return `The working folder ${cwd} does not exist.`;
  if (codeOf(error) === 'EACCES')
    return `The command "${command}" may not be run (EACCES). Check that it is an executable file.`;
  if (codeOf(error) !== 'ENOENT') return `The command "${command}" could not be started: ${messageOf(error)}.`;
  const advice = command.includes(' ') ? 'Its arguments belong in "args".' : 'Install it, or give its full path.';
  return `The command "${command}" was not found (ENOENT). ${advice}`;
}
