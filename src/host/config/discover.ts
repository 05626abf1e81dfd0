import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { ConfigLocation } from '../../core/config/entry';
import { codeOf } from '../../core/errors';
import { thisMachine } from './machine';
import { userConfigPaths } from './user-paths';

/** Relative to a project's folder, and valid as globs. */
export const PROJECT_CONFIG_PATHS: readonly string[] = [
  '.vscode/mcp.json',
  '.mcp.json',
  'mcp.json',
  '*.code-workspace',
  '.devcontainer.json',
  '.devcontainer/devcontainer.json',
  '.devcontainer/*/devcontainer.json',
  '.cursor/mcp.json',
  '.roo/mcp.json',
  '.gemini/settings.json',
  '.zed/settings.json',
  '.codex/config.toml',
  '.github/mcp.json',
  '.kiro/settings/mcp.json',
  'opencode.json',
  'opencode.jsonc',
  '.opencode/opencode.json',
  '.opencode/opencode.jsonc',
  // No client reads these from a project, but projects commit them for users to copy.
  'claude_desktop_config.json',
  '.copilot/mcp-config.json',
  '.codeium/windsurf/mcp_config.json',
];

export function findConfigs(folder: string): ConfigLocation[] {
  const root = path.resolve(folder);
  const files = PROJECT_CONFIG_PATHS.flatMap((pattern) => matches(root, pattern.split('/')));
  const userFiles = new Set(userConfigPaths(thisMachine()));
  return files.map((file) => ({ path: file, level: userFiles.has(file) ? 'user' : 'project', folder: root }));
}

export function findUserConfigs(machine = thisMachine()): ConfigLocation[] {
  const files = userConfigPaths(machine).flatMap((pattern) => {
    const { root } = path.parse(pattern);
    return matches(root, pattern.slice(root.length).split(path.sep));
  });
  return [...new Set(files)].map((file) => ({ path: file, level: 'user' }));
}

/** For a file that the user names. Without `folder`, a known place such as `.vscode/mcp.json` implies one. */
export function locationOf(file: string, folder?: string): ConfigLocation {
  const absolute = path.resolve(file);
  if (findUserConfigs().some((location) => location.path === absolute))
    return { path: absolute, level: 'user', folder };
  const steps = absolute.split(path.sep);
  const depths = PROJECT_CONFIG_PATHS.map((pattern) => pattern.split('/'))
    .filter((pattern) => pattern.every((step, index) => fits(steps.at(index - pattern.length) ?? '', step)))
    .map((pattern) => pattern.length);
  return {
    path: absolute,
    level: 'project',
    folder: path.resolve(folder ?? path.join(absolute, '../'.repeat(Math.max(1, ...depths)))),
  };
}

function matches(base: string, [step, ...rest]: readonly string[]): string[] {
  if (step === undefined) return mayExist(base) ? [base] : [];
  const names = step.startsWith('*') ? namesIn(base).filter((name) => fits(name, step)) : [step];
  return names.flatMap((name) => matches(path.join(base, name), rest));
}

function fits(name: string, step: string): boolean {
  return step.startsWith('*') ? name.endsWith(step.slice(1)) : name === step;
}

/** A broken link or a locked folder counts, so that reading it is reported. */
function mayExist(file: string): boolean {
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
