import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import ignore from 'ignore';
import type { Workplace } from '../../core/calls/surroundings';
import { readText } from '../files';
import { homePath } from '../home';
import { isInside, relativePath } from '../paths';
import { landingOf } from './look-up';

const REMOTE = /^[ \t]{0,8}url ?= ?(?:\w{1,8}:\/\/[^/\s]{1,400}\/|[^\s:]{1,400}:)(\S{1,400}?)(?:\.git)?\/?\r?$/gm;

/** For a guard, `folders` is its working folder; for the editor, the open folders. It starts no process. */
export function workplaceOf(folders: readonly string[]): Workplace {
  const home = landingOf(homedir());
  // Some clients start their servers in the home folder or the root, and home may be a repository of dotfiles.
  const isProject = (folder: string): boolean => !isInside(folder, home);
  const projects = folders
    .map((folder) => landingOf(path.resolve(folder)))
    .map((folder) => [repositoryAround(folder) ?? folder, folder].find(isProject))
    .filter((folder) => folder !== undefined);
  const remotes = projects.flatMap((folder) => [...textOf(path.join(gitFolderOf(folder), 'config')).matchAll(REMOTE)]);
  return {
    home,
    toolvetHome: landingOf(homePath()),
    projects,
    repositories: remotes.map(([, name = '']) => name.toLowerCase()),
    isIgnored: (file) => projects.some((project) => isInside(project, file) && isIgnoredIn(project, file, home)),
  };
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder;
  return folder === path.dirname(folder) ? undefined : repositoryAround(path.dirname(folder));
}

/** In a worktree or a submodule, `.git` is a file that points there. */
function gitFolderOf(project: string): string {
  const pointer = /^gitdir: (.+)/.exec(textOf(path.join(project, '.git')))?.[1]?.trim();
  const own = path.resolve(project, pointer ?? '.git');
  return path.resolve(own, textOf(path.join(own, 'commondir')).trim());
}

/** As in git, the nearest list that names a file decides. They are read anew, since an agent may edit them. */
function isIgnoredIn(project: string, file: string, home: string): boolean {
  const lists: (readonly [folder: string, list: string])[] = [];
  for (let folder = file; folder !== project;)
    lists.push([(folder = path.dirname(folder)), path.join(folder, '.gitignore')]);
  lists.push(
    [project, path.join(gitFolderOf(project), 'info/exclude')],
    [project, path.join(home, '.config/git/ignore')],
  );
  for (const [folder, list] of file === project ? [] : lists) {
    const text = textOf(list);
    const verdict = text ? ignore({ allowRelativePaths: true }).add(text).test(relativePath(folder, file)) : undefined;
    if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
  }
  return false;
}

function textOf(file: string): string {
  try {
    return existsSync(file) ? readText(file) : '';
  } catch {
    return ''; // A folder, or a file that git could not use either.
  }
}
