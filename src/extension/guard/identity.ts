import path from 'node:path';
import type { ServerEntry } from '../../core/config/entry';
import { digestOf } from '../../core/digest';
import type { GuardIdentity } from '../../guard/store/record';
import { guardIdentity } from '../../guard/store/store';

/** Only a folder's own .vscode/mcp.json has its working folder to itself. The id is opaque, so it names no path. */
export function guardIdFor({ id, file, launch }: ServerEntry): string | undefined {
  const isFolders = file.level === 'project' && file.path === path.join(file.folder ?? '', '.vscode', 'mcp.json');
  return isFolders && (launch.transport !== 'stdio' || launch.cwd === undefined) ? undefined : digestOf(id).slice(-8);
}

/** Resolves `cwd` alone, so that no secret is read and no input is asked for. */
async function workingFolderOf(entry: ServerEntry): Promise<string> {
  const { resolveTarget } = await import('../../host/config/resolve');
  const cwd = entry.launch.transport === 'stdio' ? entry.launch.cwd : undefined;
  const written = { ...entry.written, words: [], env: [], headers: [], envFile: undefined, headersHelper: undefined };
  const target = await resolveTarget({
    ...entry,
    written,
    launch: { transport: 'stdio', command: '.', args: [], env: {}, cwd },
  });
  return target.transport === 'stdio' ? target.cwd : '';
}

/** Of the entry's guard, or of the one that it would get. Throws a UserError if its `cwd` needs an input or a setting. */
export async function identityOf(entry: ServerEntry): Promise<GuardIdentity> {
  const { name, id } = entry.guard ?? { name: entry.name, id: guardIdFor(entry) };
  return guardIdentity(name, await workingFolderOf(entry), id);
}
