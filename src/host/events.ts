import { appendFileSync, existsSync, renameSync, statSync } from 'node:fs';
import { hostname, userInfo } from 'node:os';
import * as z from 'zod/mini';
import { version } from '../../package.json';
import type { ServerAudit } from '../core/audit/audit';
import { digestOf } from '../core/digest';
import { jsonText } from '../core/encode/json';
import { terminalText } from '../core/encode/terminal';
import { messageOf } from '../core/errors';
import { documentOf, type LogEvent } from '../core/events/event';
import { auditEvents, type Logged } from '../core/events/of-audit';
import { parseStoredLine } from '../core/stored';
import { PRIVATE, readStore, withLock, writeAtomically } from './files';
import { homePath } from './home';
import { today } from './today';

const FULL_BYTES = 10 * 1024 * 1024;
const OLDER_FILES = 3;
const MOST_SERVERS = 5000;
const LOGGED_VERSION = 1;
const LOGGED = z.object({
  servers: z.record(
    z.string(),
    z.object({ day: z.string(), state: z.string(), findings: z.array(z.string()), changes: z.array(z.string()) }),
  ),
});

let hasWarned = false;

function fileOf(age: number): string {
  return homePath(age === 0 ? 'events.jsonl' : `events.${age}.jsonl`);
}

/** A container's user may have no name. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return String(process.getuid?.());
  }
}

function append(events: readonly LogEvent[]): void {
  if (events.length === 0) return;
  if ((statSync(fileOf(0), { throwIfNoEntry: false })?.size ?? 0) >= FULL_BYTES)
    for (let age = OLDER_FILES; age > 0; age--)
      if (existsSync(fileOf(age - 1))) renameSync(fileOf(age - 1), fileOf(age));
  const origin = { time: new Date().toISOString(), host: hostname(), user: userName(), release: version };
  appendFileSync(fileOf(0), events.map((event) => `${jsonText(documentOf(event, origin), 0)}\n`).join(''), {
    mode: PRIVATE,
  });
}

/** A log that cannot be written stops nothing. */
async function whileLocked(work: () => void | Promise<void>): Promise<void> {
  await withLock(fileOf(0), work).catch((error: unknown) => {
    if (!hasWarned) process.stderr.write(`toolvet: Events are not logged. ${terminalText(messageOf(error))}\n`);
    hasWarned = true;
  });
}

export async function logEvents(events: readonly LogEvent[]): Promise<void> {
  if (events.length > 0) await whileLocked(() => append(events));
}

/** Logs what is new in an audit. `scanned` are the servers that a scan was just run for. */
export async function logAudit(
  servers: readonly ServerAudit[],
  scanned: (server: ServerAudit) => boolean = () => false,
): Promise<void> {
  if (servers.length === 0) return;
  const file = homePath('events-logged.json');
  await whileLocked(async () => {
    // If this is damaged, all is only told again.
    const logged = new Map<string, Logged>(
      Object.entries(parseStoredLine(readStore(file) ?? '', LOGGED_VERSION, LOGGED, file)?.servers ?? {}),
    );
    const events = servers.flatMap((server) => {
      const key = digestOf(server.id).slice(-16);
      const news = auditEvents(server, logged.get(key), today(), scanned(server));
      logged.delete(key);
      logged.set(key, news.logged);
      return news.events;
    });
    append(events);
    const kept = Object.fromEntries([...logged].slice(-MOST_SERVERS));
    if (events.length > 0)
      await writeAtomically(file, JSON.stringify({ version: LOGGED_VERSION, servers: kept }), PRIVATE);
  });
}
