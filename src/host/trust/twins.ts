import { existsSync } from 'node:fs';
import path from 'node:path';
import { CLIENTS } from '../../core/config/clients';
import type { ServerEntry } from '../../core/config/entry';
import { referencesIn } from '../../core/config/variables';
import { launchWords } from '../../core/config/words';
import type { Baseline } from '../../core/trust/baseline';
import { recordKeyOf, type RecordAddress } from '../../core/trust/record';
import { storedRecord } from './store';

// The same launch under the same name is no first sight, though the folder is new.

/** These run whatever the project in the working folder defines. */
const RUNS_PROJECT = /^(?:run|start|compose|-m)$/;

export function dependsOnFolder(words: readonly string[], folder: string): boolean {
  const isLocal = (word: string): boolean =>
    word !== '' &&
    !path.isAbsolute(word) &&
    [word, path.join('node_modules', word)].some((file) => existsSync(path.join(folder, file)));
  const isContainer = /^(?:docker|podman)$/.test(path.parse(words[0] ?? '').name) && words[1] === 'run';
  return words.some((word) => isLocal(word) || (!isContainer && RUNS_PROJECT.test(word)));
}

/** None where the entry alone does not tell what runs. Its guard, which is given the values, has a key of its own. */
export function twinKeysOf({ name, client, file, written }: ServerEntry): string[] {
  const texts = launchWords(written).map(({ text }) => text);
  const varies = texts
    .flatMap((text) => referencesIn(text, CLIENTS[client]))
    .some((reference) => reference.kind !== 'env' && reference.name !== 'userHome');
  if (varies || written.envFile || dependsOnFolder(texts, file.folder ?? path.dirname(file.path))) return [];
  return [recordKeyOf(['twin', name, client, texts, [...written.env, ...written.headers].map((word) => word.name)])];
}

/** Throws a UserError for a record that cannot be read. */
export function twinBaseline({ twins = [] }: RecordAddress): Baseline | undefined {
  const found = twins.map((key) => storedRecord(key)?.baseline).find((baseline) => baseline?.seen.length);
  return (
    found && {
      seen: found.seen.filter((list) => list !== 'config'),
      pins: found.pins.filter(({ kind }) => kind !== 'config'),
    }
  );
}
