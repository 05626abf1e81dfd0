import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FileFacts } from '../../core/calls/rule';
import type { StdioTarget } from '../../host/target';

/** The smallest and largest files that hold one key. Files that the kernel makes up on reading report no size. */
const KEY_BYTES = { least: 100, most: 16 * 1024 };
const KEY_START = /^\s*(?:-----BEGIN [\dA-Z ]{0,30}PRIVATE KEY|PuTTY-User-Key-File)/;
const HOME = /^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=[/\\]|$)/i;
/** Merely looking at one of these contacts another computer. */
const NETWORK_PATH = /^(?:[/\\]{2}|\/net\/)/;

/** Finds what a path means to a local server, which starts in its working folder or in a folder that it was given. */
export function lookUpFor({ cwd, args }: StdioTarget): (written: string) => FileFacts[] {
  const given = args
    .map((argument) => path.resolve(cwd, argument))
    .filter((folder) => factsOf(folder) && statSync(folder).isDirectory());
  const folders = [...new Set([cwd, ...given])];
  const home = homedir();
  return (written) => {
    const local = localPath(written).replace(HOME, () => home);
    const candidates = path.isAbsolute(local) ? [local] : folders.map((folder) => folder + path.sep + local);
    // The system follows a link before "..", but many servers drop the two first.
    const spellings = local.includes('..')
      ? [...candidates, ...candidates.map((file) => path.normalize(file))]
      : candidates;
    return spellings.flatMap((file) => factsOf(file) ?? []);
  };
}

function localPath(written: string): string {
  try {
    return /^file:/i.test(written) ? fileURLToPath(written) : written;
  } catch {
    return written;
  }
}

function factsOf(file: string): FileFacts | undefined {
  try {
    const stats = NETWORK_PATH.test(file) ? undefined : statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const mayBeKey = stats.isFile() && stats.size >= KEY_BYTES.least && stats.size <= KEY_BYTES.most;
    return { path: realpathSync.native(file), isPrivateKey: mayBeKey && KEY_START.test(startOf(file)) };
  } catch {
    return undefined; // It is no path, or leads nowhere that the server could go.
  }
}

function startOf(file: string): string {
  try {
    const descriptor = openSync(file, 'r');
    try {
      const bytes = Buffer.alloc(64);
      return bytes.toString('latin1', 0, readSync(descriptor, bytes));
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return '';
  }
}
