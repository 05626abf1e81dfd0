import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { codeOf } from '../../core/errors';
import { readText } from '../files';

/** The files under `base` that match `pattern`, in which a step may start with `*`. */
export function filesMatching(base: string, pattern: string): string[] {
  return matches(base, pattern.split(/[/\\]/));
}

/** Whether the path of `file` ends in `pattern`. */
export function endsIn(file: string, pattern: string): boolean {
  const steps = file.split(path.sep);
  return pattern.split('/').every((step, index, all) => fits(steps.at(index - all.length) ?? '', step));
}

/** The folder that `file` is `pattern` away from. */
export function folderBefore(file: string, pattern: string): string {
  return path.resolve(file, '../'.repeat(pattern.split('/').length));
}

/** For files that mostly serve another purpose. One that cannot be read counts, so that this is reported. */
export function mayHoldServers(file: string): boolean {
  try {
    return /mcp[_-]?servers|"(?:mcp|servers|mcp\.servers)"|plugin\.schema\.json|\\(?:u00|x)[4-7]/i.test(readText(file));
  } catch {
    return true;
  }
}

function matches(base: string, [step, ...rest]: readonly string[]): string[] {
  if (step === undefined) return mayExist(base) ? [base] : [];
  const names = step.startsWith('*') ? namesIn(base).filter((name) => fits(name, step)) : [step];
  return names.flatMap((name) => matches(path.join(base, name), rest));
}

export function fits(name: string, step: string): boolean {
  return step.startsWith('*') ? name.endsWith(step.slice(1)) : name === step;
}

/** A broken link or a locked folder counts, so that reading it is reported. */
export function mayExist(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return codeOf(error) !== 'ENOTDIR';
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
