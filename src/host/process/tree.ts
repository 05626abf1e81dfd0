import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

interface ProcessRow {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
}

/** A process and everything that it started. */
export interface ProcessTree {
  /** Asks it to end. */
  terminate(): void;
  kill(): void;
  /** Notes the descendants that left its process group, while their parents still lead to them. */
  survey(): void;
}

/** On POSIX, `child` must lead a session of its own. */
export function treeOf(child: ChildProcess): ProcessTree | undefined {
  if (child.pid === undefined) return undefined;
  return process.platform === 'win32' ? windowsTree(child) : posixTree(child.pid);
}

function windowsTree(child: ChildProcess): ProcessTree {
  // By its whole path, since Windows looks in the working folder first.
  const taskkill = path.join(process.env.SystemRoot ?? String.raw`C:\Windows`, 'System32', 'taskkill.exe');
  // Windows has no polite signal, finds descendants only through a living parent, and soon gives a dead one's id away.
  const kill = (): void => {
    if (child.exitCode !== null || child.killed) return;
    spawnSync(taskkill, ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    child.kill();
  };
  return { terminate: kill, kill, survey: () => undefined };
}

function posixTree(leader: number): ProcessTree {
  const groups = new Set([leader]);
  // Its `read` returns when we die, however we die: this covers SIGKILL, and hosts whose signals are not ours to handle.
  const watchdog = spawn('/bin/sh', ['-c', `read _; kill -9 -${leader}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => undefined);

  const survey = (): void => {
    const rows = processTable();
    const family = new Set(rows.filter((row) => groups.has(row.group)));
    for (const member of family) {
      groups.add(member.group);
      for (const row of rows) if (row.parent === member.pid) family.add(row);
    }
  };
  const signal = (name: NodeJS.Signals): void => {
    for (const group of groups) {
      try {
        process.kill(-group, name);
      } catch {
        groups.delete(group);
      }
    }
  };
  return {
    survey,
    terminate: () => signal('SIGTERM'),
    kill(): void {
      signal('SIGKILL');
      watchdog.kill('SIGKILL');
    },
  };
}

function processTable(): ProcessRow[] {
  const lines = process.platform === 'linux' ? readdirSync('/proc').flatMap(procLine) : psLines();
  return lines.map((line) => {
    const [pid = NaN, parent = NaN, group = NaN] = line.trim().split(/\s+/, 3).map(Number);
    return { pid, parent, group };
  });
}

function psLines(): string[] {
  return spawnSync('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' }).stdout?.split('\n') ?? [];
}

/** Small Linux images have no `ps`. A line of `stat` reads `pid (name) state parent group …`. */
function procLine(pid: string): string[] {
  if (!/^\d+$/.test(pid)) return [];
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return [`${pid} ${stat.slice(stat.lastIndexOf(')') + 4)}`];
  } catch {
    return []; // It ended while we looked.
  }
}
