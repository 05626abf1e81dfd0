import { CLIENTS } from '../../core/config/clients';
import { commandsOf, type Command } from '../../core/config/commands';
import { runningVariables } from '../../core/config/running';
import { loadsCode } from '../../core/config/variables';
import { readOptionalEnvFile, type Variables } from './env-file';
import { pathsOn } from './machine';
import { ifResolvable, type Substitution } from './substitution';
import { defaultFolder, workingFolder } from './working-folder';

const ENV_FILE_OPTION = /^--env[-_]file(?:-if-exists)?(?:=|$)/;

/** The `envFile` that the entry's client reads. Behind a guard, a remote entry can have one too. */
export function envFileOf(values: Substitution): string | undefined {
  const { written, client } = values.entry;
  const word = written.envFile ?? written.extras.find(({ name }) => name === 'envFile');
  if (!word || CLIENTS[client].ignoresEnvFile) return undefined;
  return pathsOn(values.machine).resolve(defaultFolder(values), values.word(word.text));
}

/** The files that `--env-file` arguments name, as node, uv and docker take them. */
export function envFilesNamedIn(commands: readonly Command[]): string[] {
  return commands.flatMap(({ args }) =>
    args.flatMap(({ text }, index) =>
      ENV_FILE_OPTION.test(text) ? text.replace(ENV_FILE_OPTION, '') || (args[index + 1]?.text ?? []) : [],
    ),
  );
}

export function argumentEnvFiles(values: Substitution): Variables[] {
  const named = envFilesNamedIn(commandsOf(values.entry.written));
  const pathOf = (name: string): string => pathsOn(values.machine).resolve(workingFolder(values), values.word(name));
  return [...new Set(named)].map((name) => ifResolvable(() => readOptionalEnvFile(pathOf(name))) ?? {});
}

/** Of the variables that reach the entry's process from `files` or its client's `.env`, those that decide which code runs. */
export function codeVariablesIn(values: Substitution, files: readonly Variables[]): Variables {
  const { written, guard } = values.entry;
  if (written.transport !== 'stdio' && !guard) return {};
  const all = [...files, ...(CLIENTS[values.entry.client].loadsDotenv ? [values.client.dotenv] : [])].flatMap(
    Object.entries<string>,
  );
  const running = all.length > 0 ? runningVariables(commandsOf(written)) : undefined;
  const found = new Map<string, string>();
  for (const [name, value] of all) {
    if (value === '' || !(loadsCode(name) || running?.has(name))) continue;
    // Which of two files wins is the program's affair, so both values count.
    const earlier = found.get(name) ?? value;
    found.set(name, earlier === value ? value : `${earlier}\n${value}`);
  }
  return Object.fromEntries(found);
}
