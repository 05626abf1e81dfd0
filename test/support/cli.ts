import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { scratch } from './scratch';

export const ROOT = path.resolve(__dirname, '../..');
export const CLI = path.join(ROOT, 'dist/cli.js');

interface RunOptions {
  cwd?: string;
  /** The user's home; Toolvet's own folder is `.toolvet` inside it. A new one by default. */
  home?: string;
  env?: Record<string, string>;
  input?: string;
}

export function environment(home: string, extra: Record<string, string> = {}) {
  return { PATH: process.env.PATH ?? '', HOME: home, TOOLVET_HOME: path.join(home, '.toolvet'), ...extra };
}

/** Runs the built CLI to its end. */
export async function toolvet(args: string[], { cwd = scratch(), home = scratch(), env, input = '' }: RunOptions = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: environment(home, env) });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code: code as number, stdout, stderr };
}

/** `scan --format json`, with its report parsed. */
export async function scanJson(args: string[], options?: RunOptions) {
  const { code, stdout, stderr } = await toolvet(['scan', '--format', 'json', ...args], options);
  if (!stdout) throw new Error(`scan exited with ${code} and no report: ${stderr}`);
  return { code, stdout, ...JSON.parse(stdout) };
}
