import { rmSync } from 'node:fs';
import { lstat, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { GapError } from '../../core/listing/gap';
import { startProcess } from '../process/start';
import type { StdioTarget } from '../target';

const MIB = 1024 * 1024;
const POLL_MS = 200;

/** Where and for how long a package manager runs. */
export interface Workshop extends Pick<StdioTarget, 'cwd' | 'env'> {
  /** All that it writes goes here. */
  readonly scratch: string;
  readonly timeoutSeconds: number;
  readonly signal?: AbortSignal;
}

export interface ToolResult {
  readonly exitCode: number;
  readonly stdout: string;
  /** Hostile. */
  readonly stderr: string;
}

export async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(path.join(tmpdir(), 'toolvet-release-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  if (removals.size === 0) process.on('exit', removeAll);
  removals.add(remove);
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    removals.delete(remove);
    if (removals.size === 0) process.off('exit', removeAll);
  }
}

const removals = new Set<() => void>();

function removeAll(): void {
  for (const remove of removals) remove();
}

/** Files come and go meanwhile. Each counts as a block at least, so that empty ones are bounded too. */
async function sizeOf(file: string): Promise<number> {
  const stats = await lstat(file).catch(() => undefined);
  const names = stats?.isDirectory() ? await readdir(file).catch(() => []) : [];
  const sizes = await Promise.all(names.map((name) => sizeOf(path.join(file, name))));
  return sizes.reduce((sum, size) => sum + size, Math.max(stats?.size ?? 0, 4096));
}

/** Runs a program to its end. It is stopped if it takes too long, or has written more than `mostBytes`. */
export async function runTool(
  { cwd, env, scratch, timeoutSeconds, signal }: Workshop,
  [command = '', ...args]: readonly string[],
  { input = '', mostBytes = 512 * MIB } = {},
): Promise<ToolResult> {
  const child = startProcess({ transport: 'stdio', command, args, cwd, env, secrets: [] });
  child.stdin.end(input);
  const done = new AbortController();
  const deadline = performance.now() + 1000 * timeoutSeconds;
  const watch = async (): Promise<GapError> => {
    for (;;) {
      await delay(POLL_MS, undefined, { signal: done.signal });
      if (signal?.aborted) return new GapError('cancelled', 'The scan was cancelled.');
      if (performance.now() > deadline)
        return new GapError('timeout', `The registry did not answer within ${timeoutSeconds} seconds.`);
      if ((await sizeOf(scratch)) > mostBytes)
        return new GapError('limit', `The download is larger than the limit of ${mostBytes / MIB} MiB.`);
    }
  };
  const output = Promise.all([child.stdout, child.stderr].map((stream) => text(stream).catch(() => '')));
  const outcome = await Promise.race([child.ended, watch()]).finally(() => done.abort());
  if (outcome instanceof GapError) {
    child.stop(0);
    await child.ended;
    throw outcome;
  }
  const [stdout = '', stderr = ''] = outcome.exitCode === 127 ? ['', outcome.reason] : await output;
  return { exitCode: outcome.exitCode, stdout, stderr };
}
