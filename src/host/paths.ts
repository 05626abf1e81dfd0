import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

/** With forward slashes. */
export function relativePath(folder: string, file: string): string {
  return path.relative(folder, file).split(path.sep).join('/');
}

/** Relative inside `folder`, from `~` elsewhere in the user's home, and otherwise absolute. */
export function displayPath(folder: string, file: string): string {
  if (isInside(folder, file)) return relativePath(folder, file);
  return isInside(homedir(), file) ? `~/${relativePath(homedir(), file)}` : file;
}

/** `folder`, then each folder above it. */
export function foldersUpFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** With links followed, where it exists. */
export function realPath(file: string): string {
  return existsSync(file) ? realpathSync.native(file) : path.resolve(file);
}
