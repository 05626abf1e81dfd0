import { existsSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { CLIENTS } from '../../core/config/clients';
import type { ServerEntry } from '../../core/config/entry';
import { GapError } from '../../core/listing/gap';
import { fileError } from '../files';
import { foldersUpFrom } from '../paths';
import { pathsOn, type Machine } from './machine';

export type Variables = Readonly<Record<string, string>>;

const MOST_BYTES = 1024 * 1024;

/** Clients read past bytes that are not UTF-8, so such a byte must not hide a variable. Throws a GapError. */
export function readEnvFile(file: string): Variables {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size <= MOST_BYTES) return parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new GapError('entry', fileError('read', file, error).message);
  }
  throw new GapError('limit', `The env file ${file} is larger than the limit of 1 MiB.`);
}

/** No variables where the file is missing, as it is for a teammate who has not written theirs. */
export function readOptionalEnvFile(file: string): Variables {
  try {
    return readEnvFile(file);
  } catch (error) {
    if (error instanceof GapError && error.kind === 'entry') return {};
    throw error;
  }
}

/** What Gemini CLI loads into its own environment: the nearest `.env`, of which variables that are set stay as they are. */
export function clientDotenv({ client, file }: ServerEntry, machine: Machine): Variables {
  if (!CLIENTS[client].loadsDotenv) return {};
  const found = [
    ...(file.folder === undefined ? [] : foldersUpFrom(file.folder)),
    machine.env.GEMINI_CLI_HOME || machine.home,
  ]
    .flatMap((folder) => ['.gemini/.env', '.env'].map((name) => pathsOn(machine).join(folder, name)))
    .find((candidate) => existsSync(candidate));
  if (found === undefined) return {};
  const isKept = (name: string): boolean => found.includes('.gemini') || !/^DEBUG(?:_MODE)?$/.test(name);
  return Object.fromEntries(Object.entries(readOptionalEnvFile(found)).filter(([name]) => isKept(name)));
}
