import { lock } from 'proper-lockfile';
import fs, { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf, UserError } from '../core/errors';
import { LIMITS, OVER_LIMIT } from '../core/limits';

/** For everything under the user's Toolvet folder. */
export const PRIVATE = 0o600;
/** For files that the team commits. */
export const SHARED = 0o666;

const LOCK_LAPSES_MS = 5000;
const utf8 = new TextDecoder('utf-8', { fatal: true });

const CAUSES = new Map<unknown, string>([
  ['ENOENT', 'there is no such file'],
  ['EACCES', 'permission is denied'],
  ['ENOSPC', 'the disk is full'],
  ['EROFS', 'the disk is read-only'],
  ['ELOCKED', 'another process keeps it locked'],
  ['ERR_ENCODING_INVALID_ENCODED_DATA', 'it is not UTF-8 text; save it as UTF-8'],
]);

export function fileError(action: 'read' | 'write', file: string, cause: unknown): UserError {
  return new UserError(`Cannot ${action} ${file}: ${CAUSES.get(codeOf(cause)) ?? messageOf(cause)}.`, { cause });
}

export function decodeText(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** Throws a UserError that names the file and the cause. Toolvet's own stores pass `unlimited`. */
export function readText(file: string, { unlimited = false } = {}): string {
  try {
    const stats = statSync(file);
    // A cloned repository can link a config to a device that never ends.
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (!unlimited && stats.size > LIMITS.documentBytes) throw new Error(`it is ${OVER_LIMIT.documentBytes}`);
    return decodeText(readFileSync(file));
  } catch (error) {
    throw fileError('read', file, error);
  }
}

/** Only a missing file counts as absent: an unreadable store must never pass for a first use. */
export function readStore(file: string): string | undefined {
  try {
    return readText(file, { unlimited: true });
  } catch (error) {
    if (error instanceof UserError && codeOf(error.cause) === 'ENOENT') return undefined;
    throw error;
  }
}

/** Replaces the file in one step. A link in its place is replaced too, where the usual libraries would follow it. */
export async function writeAtomically(file: string, content: string | Uint8Array, mode: number): Promise<void> {
  const draft = `${file}.${crypto.randomUUID()}.tmp`;
  try {
    await fs.promises.writeFile(draft, content, { mode, flag: 'wx', flush: true });
    await fs.promises.rename(draft, file);
  } catch (error) {
    await fs.promises.rm(draft, { force: true });
    throw fileError('write', file, error);
  }
}

/** Runs `work` while no other Toolvet process holds `file`. The lock of a killed process lapses after five seconds. */
export async function withLock<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  const retries = { retries: 600, minTimeout: 5, maxTimeout: 50, randomize: true };
  let release: () => Promise<void>;
  try {
    await fs.promises.mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    // The library would retry a read-only folder as if it were locked.
    await fs.promises.access(path.dirname(file), fs.constants.W_OK);
    // After the clock was set back, a lock that was left over would never lapse.
    if ((statSync(`${file}.lock`, { throwIfNoEntry: false })?.mtimeMs ?? 0) > Date.now() + LOCK_LAPSES_MS)
      await fs.promises.rm(`${file}.lock`, { recursive: true, force: true });
    release = await lock(file, { realpath: false, stale: LOCK_LAPSES_MS, retries });
  } catch (error) {
    throw fileError('write', file, error);
  }
  try {
    return await work();
  } finally {
    await release();
  }
}

/** Reads, changes and writes under the lock, so that two writers lose no update. Equal text is not written. */
export function updateStore(file: string, mode: number, change: (text: string | undefined) => string): Promise<void> {
  return withLock(file, async () => {
    const before = readStore(file);
    const after = change(before);
    if (after !== before) await writeAtomically(file, after, mode);
  });
}

/** Changes whenever the file does. */
export function stampOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : 'absent';
  } catch (error) {
    return messageOf(error);
  }
}
