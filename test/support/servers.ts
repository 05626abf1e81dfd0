import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import type { RemoteTarget, StdioTarget } from '../../src/host/target';
import { ROOT } from './cli';
import { scratch } from './scratch';

export type Fault =
  | 'hang'
  | 'deaf'
  | 'exit'
  | 'error'
  | 'exit-mid-page'
  | 'repeat-cursor'
  | 'endless-pages'
  | 'oversize'
  | 'deep'
  | 'flood';

/** What fixtures/servers/scripted.js does. A list that is left out is not offered. */
export interface Script {
  tools?: unknown[];
  prompts?: unknown[];
  resources?: unknown[];
  resourceTemplates?: unknown[];
  skills?: unknown[];
  instructions?: unknown;
  serverInfo?: unknown;
  /** By default, those of the lists given. */
  capabilities?: unknown;
  pageSize?: number;
  /** The `nextCursor` of the last page. */
  lastCursor?: string;
  /** It speaks 2026-07-28 too, with these fields replaced there. */
  modern?: Script;
  /** It keeps to the era of its first request, and refuses the other's or answers them in its own. */
  locks?: 'refusing' | 'silently';
  /** Shown instead of `tools` to the client of that name. */
  toolsByClient?: Record<string, unknown[]>;
  /** Added, and announced, just after the first `tools/list`. */
  lateTools?: unknown[];
  /** How much later. */
  lateMs?: number;
  /** Sends `tools/list_changed` whenever the script changes. */
  announce?: boolean;
  /** By tool. By default a call echoes its arguments. */
  results?: Record<string, unknown>;
  /** By method. */
  faults?: Record<string, Fault>;
  /** By method: raw lines sent before the reply, with `$ID` replaced by the request's id. */
  before?: Record<string, string[]>;
  /** Printed at the start. */
  stdout?: string;
  stderr?: string;
  startDelayMs?: number;
  /** Ignores SIGTERM and the end of its input. */
  stubborn?: boolean;
  /** Starts a stubborn child, in its own process group if `detached`. */
  grandchild?: 'attached' | 'detached';
  /** HTTP: answers 401 without these, with `challenge` as WWW-Authenticate. */
  requireHeaders?: Record<string, string>;
  challenge?: string;
  /** HTTP: answers 307 with this location. */
  redirect?: string;
  /** HTTP: answers everything with this status. */
  status?: number;
}

export function tool(name: string, description = `Does ${name}.`) {
  return { name, description, inputSchema: { type: 'object', properties: {} } };
}

export function nodeTarget(...args: string[]): StdioTarget {
  return {
    transport: 'stdio',
    command: process.execPath,
    args,
    cwd: ROOT,
    env: { PATH: process.env.PATH ?? '' },
    secrets: [],
  };
}

/** The script of one of the reference servers in node_modules. */
export function realServer(name: 'everything' | 'filesystem' | 'memory') {
  return path.join(ROOT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
}

/** A stdio server for the code under test to start. */
export function scriptedServer(initial: Script) {
  const file = path.join(scratch(), 'script.json');
  const args = [path.join(ROOT, 'fixtures/servers/scripted.js'), file];
  let script: Script = {};
  const change = (changes: Script) => {
    script = { ...script, ...changes };
    writeFileSync(`${file}.new`, JSON.stringify(script));
    renameSync(`${file}.new`, file);
  };
  const logged = (key: string) => {
    const lines = existsSync(`${file}.log`) ? readFileSync(`${file}.log`, 'utf8').split('\n').slice(0, -1) : [];
    return lines.flatMap((line) => JSON.parse(line)[key] ?? []);
  };
  change(initial);
  return {
    /** For a config file. */
    entry: { command: process.execPath, args },
    /** For a command line, after `--`. */
    argv: [process.execPath, ...args],
    target: nodeTarget(...args),
    /** Replaces these fields of the script, also while the server runs. */
    change,
    /** Every JSON-RPC message that reached it. */
    received: () => logged('message'),
    /** The `params` of each tools/call. */
    calls: () =>
      logged('message')
        .filter(({ method }) => method === 'tools/call')
        .map(({ params }) => params),
    /** The `cwd` and `env` of each start. */
    starts: () => logged('start'),
    /** Its own and its children's. */
    pids: (): number[] => logged('pid'),
    /** The `method`, `url` and `headers` of each HTTP request. */
    requests: () => logged('http'),
  };
}

/** The same server, running on loopback until `stop()` or the end of the test process. */
export async function remoteServer(script: Script, transport: 'http' | 'sse' = 'http') {
  const server = scriptedServer(script);
  return { ...server, ...(await listening([...server.entry.args, transport], transport)) };
}

/** Runs a Node script that prints its URL. */
export async function listening(args: string[], transport: 'http' | 'sse' = 'http', env = {}) {
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const [url] = (await once(createInterface({ input: child.stdout }), 'line')) as [string];
  const target: RemoteTarget = { transport, url, headers: {}, secrets: [] };
  return { url, target, stop: () => child.kill() };
}

/** A zombie has ended: containers often have nobody to collect it. */
export function isRunning(pid: number) {
  try {
    return (
      process.kill(pid, 0) && !(process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

export async function until<Value>(check: () => Value | Promise<Value>) {
  for (let tries = 0; tries < 1000; tries++) {
    const value = await check();
    if (value) return value;
    await delay(20);
  }
  throw new Error(`Never became true: ${check}`);
}

/** The 2.x SDK's server, which speaks only 2026-07-28. */
export const MODERN_SERVER = path.join(ROOT, 'fixtures/servers/modern.mjs');
