import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { LESSON, SessionMemory, type Lesson } from '../../core/calls/session/memory';
import { digestOf } from '../../core/digest';
import { codeOf } from '../../core/errors';
import { isJsonObject } from '../../core/json';
import { checkVersion } from '../../core/stored';
import { fileError, PRIVATE } from '../files';
import { homePath } from '../home';

// A session is a folder of numbered logs, with a lesson on each line. Writers only append, each line in one write, so
// they need no lock. When the newest log is full the next one is begun, and only those two are kept.

const VERSION = 1;
const FULL_BYTES = 2 * 1024 * 1024;
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
/** The first in the oldest log counts, so writers that begin a session at once agree. */
const HEADER = z.object({ version: z.number(), salt: z.string().check(z.regex(/^[\da-f]{16}$/)) });

interface Log {
  readonly number: number;
  readonly file: string;
  /** How far it has been read. */
  size: number;
}

/** One session's memory, shared by every process that opens the same id. */
export class SessionStore {
  readonly folder: string;
  private logs: Log[] = [];
  private known: SessionMemory | undefined;

  constructor(id: string) {
    this.folder = homePath('sessions', digestOf(id).slice(-32));
  }

  /** Up to date with all writers. If nothing is new, that takes a look at the size of a file or two. Throws a UserError. */
  get memory(): SessionMemory {
    try {
      if (this.known && this.isCurrent()) return this.known;
      return this.catchUp() ?? this.begin();
    } catch (error) {
      throw codeOf(error) === undefined ? error : fileError('read', this.folder, error);
    }
  }

  /** When it returns, every process sees the lesson. Throws a UserError, and then only this one does. */
  learn(lesson: Lesson | undefined): void {
    if (!lesson) return;
    const memory = this.memory;
    const newest = this.logs.at(-1) ?? { number: 0, size: 0 };
    try {
      if (newest.size < FULL_BYTES) return this.append(newest.number, lesson);
      this.append(newest.number + 1, { version: VERSION, salt: memory.salt }, memory.flags, lesson);
      for (const { file } of this.logs.slice(0, -1)) fs.rmSync(file, { force: true });
    } catch (error) {
      memory.add(lesson);
      throw fileError('write', this.folder, error);
    }
  }

  private isCurrent(): boolean {
    const isSame = ({ file, size }: Log): boolean => fs.statSync(file, { throwIfNoEntry: false })?.size === size;
    const newest = this.logs.at(-1);
    const hasNext = newest && newest.size >= FULL_BYTES && fs.existsSync(this.fileOf(newest.number + 1));
    return this.logs.every(isSame) && !hasNext;
  }

  private catchUp(): SessionMemory | undefined {
    const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    const numbers = names.flatMap((name) => /^(\d+)\.jsonl$/.exec(name)?.[1] ?? []).map(Number);
    const isGone = ({ number, file, size }: Log): boolean =>
      !numbers.includes(number) || (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) < size;
    if (this.logs.some(isGone)) [this.logs, this.known] = [[], undefined];
    for (const number of numbers.sort((a, b) => a - b))
      if (!this.logs.some((log) => log.number === number))
        this.logs.push({ number, file: this.fileOf(number), size: 0 });
    for (const log of this.logs) for (const line of newLines(log)) this.take(line, log.file);
    return this.known;
  }

  private take(line: string, file: string): void {
    const value = parsed(line);
    if (isJsonObject(value) && 'version' in value) {
      const header = HEADER.safeParse(checkVersion(value, VERSION, file));
      if (header.success) return void (this.known ??= new SessionMemory(header.data.salt));
    }
    // A line that a full disk cut short may have told of untrusted content.
    this.known?.add(LESSON.safeParse(value).data ?? { untrusted: true });
  }

  private begin(): SessionMemory {
    forgetOldSessions();
    this.append(this.logs.at(-1)?.number ?? 0, { version: VERSION, salt: randomBytes(8).toString('hex') });
    const memory = this.catchUp();
    if (!memory) throw fileError('write', this.folder, 'it was removed');
    return memory;
  }

  private append(number: number, ...values: object[]): void {
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    // The first line break ends any line that was cut short.
    fs.appendFileSync(this.fileOf(number), `\n${values.map((value) => JSON.stringify(value)).join('\n')}\n`, {
      mode: PRIVATE,
    });
  }

  private fileOf(number: number): string {
    return path.join(this.folder, `${number}.jsonl`);
  }
}

/** The whole lines that were added since the last look. */
function newLines(log: Log): string[] {
  let descriptor: number;
  try {
    descriptor = fs.openSync(log.file, 'r');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return []; // Another writer has just dropped it.
    throw error;
  }
  try {
    const bytes = Buffer.alloc(Math.max(0, fs.fstatSync(descriptor).size - log.size));
    const whole = bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, log.size)).lastIndexOf('\n') + 1;
    log.size += whole;
    return bytes.toString('latin1', 0, whole).split('\n').filter(Boolean);
  } finally {
    fs.closeSync(descriptor);
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** No client says when a session is over, so one that learned nothing for a week is. */
function forgetOldSessions(): void {
  const root = homePath('sessions');
  const isOld = (file: string): boolean =>
    (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity) < Date.now() - KEPT_MS;
  for (const name of fs.existsSync(root) ? fs.readdirSync(root) : []) {
    const folder = path.join(root, name);
    try {
      if (isOld(folder) && fs.readdirSync(folder).every((log) => isOld(path.join(folder, log))))
        fs.rmSync(folder, { recursive: true, force: true });
    } catch {
      // Another process is clearing it too, or it is not ours.
    }
  }
}
