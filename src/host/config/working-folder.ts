import { CLIENTS } from '../../core/config/clients';
import type { ServerEntry } from '../../core/config/entry';
import { pathsOn, thisMachine } from './machine';
import { ifResolvable, Substitution } from './substitution';

/** Where the entry's client would start it, or its guard. Undefined if that needs an input, a setting or a file. */
export function workingFolderOf(entry: ServerEntry, machine = thisMachine()): string | undefined {
  return ifResolvable(() => workingFolder(new Substitution(entry, { machine })));
}

export function workingFolder(values: Substitution): string {
  const { cwd, extras } = values.entry.written;
  const written = cwd ?? extras.find(({ name }) => name === 'cwd');
  return pathsOn(values.machine).resolve(defaultFolder(values), values.word(written?.text ?? '.'));
}

/** What `cwd` and `envFile` are relative to. */
export function defaultFolder({ entry, machine }: Substitution): string {
  const { file, client, written } = entry;
  // A plugin cannot know the project, so only Gemini CLI leaves its relative paths to that.
  const isRelative = written.cwd !== undefined || /^\.\.?[/\\]/.test(written.words[0]?.text ?? '');
  if (file.pluginRoot !== undefined && isRelative && client !== 'gemini') return file.pluginRoot;
  const atHome = file.level === 'user' ? !CLIENTS[client].startsInProject : file.path.endsWith('.code-workspace');
  return (atHome ? undefined : file.folder) ?? machine.home;
}
