import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { ConfigFile, ConfigLocation, ConfigProblem, ServerEntry } from '../../core/config/entry';
import { readConfig, unreadConfig } from '../../core/config/read';
import { inputOf } from '../../core/config/read-declarations';
import { LAUNCHER } from '../../core/config/read-guard';
import type { ServerList } from '../../core/config/server-lists';
import { UserError } from '../../core/errors';
import { readText } from '../files';
import { launcherPath } from '../home';
import { argumentEnvFiles, codeVariablesIn, envFileOf } from './code-variables';
import { readOptionalEnvFile } from './env-file';
import { thisMachine, type Machine } from './machine';
import { ServerLists } from './server-lists';
import { ifResolvable, Substitution } from './substitution';

const CLI = path.join(__dirname, 'cli.js');
/** Without an installed `toolvet`, people put the guard in a config by the path of its script. */
const BY_SCRIPT = [[CLI], ['node', CLI], [process.execPath, CLI]];

export interface LoadOptions {
  /** Read in place of the file, as for unsaved edits. */
  readonly text?: string;
  /** The running editor's own list, in place of those in its files. See `editorList`. */
  readonly editorList?: ServerList;
  readonly machine?: Machine;
}

/**
 * The one way to read a config: it adds to each entry what only this machine can tell.
 * Never throws: a file that cannot be read comes back with that as its problem.
 */
export function loadConfig(
  location: ConfigLocation,
  { text, editorList, machine = thisMachine() }: LoadOptions = {},
): ConfigFile {
  let config: ConfigFile;
  try {
    config = readConfig(text ?? readText(location.path), location, [
      ...BY_SCRIPT,
      [launcherPath()],
      [path.join(homedir(), LAUNCHER)],
    ]);
  } catch (error) {
    if (error instanceof UserError) return unreadConfig(location, error.message);
    throw error;
  }
  // Claude Code never forgets a project, and starts nothing for one that is gone.
  const isGone = (project?: string): boolean =>
    project !== undefined && project !== location.folder && !existsSync(project);
  const problems: ConfigProblem[] = config.problems.filter(({ project }) => !isGone(project));
  const lists = new ServerLists(machine, editorList);
  const servers = config.servers.map((entry) => {
    if (entry.disabled) return entry;
    if (isGone(entry.file.folder)) return { ...entry, disabled: true };
    try {
      const listed = lists.applyTo(completed(entry, machine), new Substitution(entry, { machine }));
      if (listed.disabled && listed.barred !== undefined) {
        const message = `"${entry.name}" is not started: ${listed.barred} does not allow it.`;
        problems.push({ message, span: entry.nameSpan, server: entry.name, harmless: true });
      }
      return listed;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push({ message: error.message, span: entry.nameSpan, server: entry.name });
      return entry;
    }
  });
  return { ...config, servers, problems };
}

function completed(entry: ServerEntry, machine: Machine): ServerEntry {
  const values = new Substitution(entry, { machine, answer: (id) => inputOf(entry, id)?.default });
  const envFile = ifResolvable(() => envFileOf(values));
  const files = [...(envFile === undefined ? [] : [readOptionalEnvFile(envFile)]), ...argumentEnvFiles(values)];
  const codeVariables = codeVariablesIn(values, files);
  const unsetVariables = values.unsetVariables();
  return {
    ...entry,
    ...(Object.keys(codeVariables).length > 0 && { codeVariables }),
    ...(unsetVariables.length > 0 && { unsetVariables }),
  };
}
