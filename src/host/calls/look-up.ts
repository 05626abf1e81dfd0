import { lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { withHome, type FileFacts, type Surroundings } from '../../core/calls/surroundings';
import type { StdioTarget } from '../target';

/** The smallest and largest files that hold one key. Files that the kernel makes up on reading report no size. */
const KEY_BYTES = { least: 100, most: 16 * 1024 };
const KEY_START = /^(?:-----BEGIN [\dA-Z ]{0,30}PRIVATE KEY|PuTTY-User-Key-File| {0,4}"private_key": ?"-----BEGIN)/m;
/** What tools put before a key: comments, attributes, certificates, and a service account's other members. */
const PREAMBLE =
  /^(?:$|[\s#;{]|\/\/|"\w{1,40}":|(?:Bag|Key) Attributes|(?:subject|issuer) ?=|Comment:|-----|[\d+/=A-Za-z]{1,80}\r?$)/;
/** Merely looking at one of these contacts another computer. */
const NETWORK_PATH = /^(?:[/\\]{2}|\/net\/)/;
const MOST_STEPS = 64;

/** Finds what a path means to a local server, which starts in its working folder or in a folder that it was given. */
export function lookUpFor({ cwd, args }: Pick<StdioTarget, 'cwd' | 'args'>): NonNullable<Surroundings['lookUp']> {
  const given = args
    .map((argument) => path.resolve(cwd, argument))
    .filter((folder) => factsOf(folder) && statSync(folder).isDirectory());
  const folders = [...new Set([cwd, ...given])];
  const home = homedir();
  return (written, mayBeNew) => {
    const local = withHome(localPath(written), home);
    const candidates = path.isAbsolute(local) ? [local] : folders.map((folder) => folder + path.sep + local);
    // The system follows a link before "..", but many servers drop the two first.
    const spellings = local.includes('..')
      ? [...candidates, ...candidates.map((file) => path.normalize(file))]
      : candidates;
    return spellings.flatMap(
      (file) => factsOf(file) ?? (mayBeNew ? { path: landingOf(file), isPrivateKey: false } : []),
    );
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
    return { path: realpathSync.native(file), isPrivateKey: mayBeKey && isKeyFile(file) };
  } catch {
    return undefined; // It is no path, or leads nowhere that the server could go.
  }
}

/** A log or a source file with a key somewhere in it is none: its key is masked in the result. */
function isKeyFile(file: string): boolean {
  try {
    const text = readFileSync(file, 'utf8').replace(/^\uFEFF/, '');
    const start = text.search(KEY_START);
    return (
      start !== -1 &&
      text
        .slice(0, start)
        .split('\n')
        .every((line) => PREAMBLE.test(line))
    );
  } catch {
    return false;
  }
}

/** Where a new file would be made: its folder may be a link, and so may the file, to something that is not there yet. */
export function landingOf(file: string, room = { steps: MOST_STEPS }): string {
  const folder = path.dirname(file);
  if (NETWORK_PATH.test(file) || folder === file || room.steps-- <= 0) return file;
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isSymbolicLink()) return realpathSync.native(file);
    const realFolder = landingOf(folder, room);
    return stats
      ? landingOf(path.resolve(realFolder, readlinkSync(file)), room)
      : path.join(realFolder, path.basename(file));
  } catch {
    return file;
  }
}
