import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { CLI, environment } from '../support/cli';
import { scratch } from '../support/scratch';

/** One line of the table in docs/development/performance.md. */
export interface Row {
  job: string;
  measured: string;
  floor?: string;
  ratio?: number;
  peakMb?: number;
  target?: string;
  /** Absent where there is no target. */
  holds?: boolean;
}

export interface Timing {
  ms: number;
  peakMb: number;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const milliseconds = (ms: number) => `${ms < 10 ? ms.toPrecision(2) : Math.round(ms)} ms`;
export const cli = (...args: string[]) => [CLI, ...args];
export const floor = (name: string, ...args: string[]) => [path.join(__dirname, 'floors', `${name}.cjs`), ...args];

interface Options {
  cwd?: string;
  runs?: number;
  /** The exit codes that mean the job was done. */
  codes?: number[];
  before?: () => void;
}

/** The median wall time of whole Node processes, taking turns so that noise hits all alike. A first run finds the peak memory. */
export function timeProcesses(
  commands: string[][],
  { cwd = scratch(), runs = 7, codes = [0, 1], before }: Options = {},
): Timing[] {
  const home = scratch({
    'peak.cjs':
      'process.on("exit", () => require("fs").writeFileSync(__dirname + "/peak", "" + process.resourceUsage().maxRSS));',
  });
  const once = (args: string[]) => {
    before?.();
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd,
      env: environment(home),
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    if (!codes.includes(status!)) throw new Error(`${args.slice(0, 4).join(' ')} exited with ${status}: ${stderr}`);
    return performance.now() - start;
  };
  const peaks = commands.map(
    (args) => (
      once(['--require', path.join(home, 'peak.cjs'), ...args]),
      Number(readFileSync(path.join(home, 'peak'), 'utf8')) / 1024
    ),
  );
  const rounds = Array.from({ length: runs }, () => commands.map(once));
  return peaks.map((peakMb, index) => ({ peakMb, ms: median(rounds.map((round) => round[index])) }));
}

/** A row for a job beside its floor, which it may exceed `most` times. */
export function against(job: string, [ours, base]: Timing[], most?: number): Row {
  const ratio = ours.ms / base.ms;
  const row = { job, measured: milliseconds(ours.ms), floor: milliseconds(base.ms), ratio, peakMb: ours.peakMb };
  return most === undefined ? row : { ...row, target: `${most} x`, holds: ratio <= most };
}
