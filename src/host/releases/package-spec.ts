import type { ServerState } from '../../core/audit/audit';
import { packageOf, type Package } from '../../core/config/package';
import { inspectEntry } from '../../core/config/rules';
import { UserError } from '../../core/errors';
import { loadConfig } from '../config/load';
import type { StdioTarget } from '../target';

export const PREFIX = 'npm:';

export function isPackageSpec(argument: string): boolean {
  return argument.startsWith(PREFIX);
}

export function npxLaunch(spec: string): StdioTarget {
  return { transport: 'stdio', command: 'npx', args: ['--', spec], cwd: '.', env: {}, secrets: [] };
}

export function packageNamed(spec: string): Package {
  const found = packageOf(npxLaunch(spec.slice(PREFIX.length)));
  // npm would take anything else for a path or a repository.
  if (
    found?.ecosystem === 'npm' &&
    /^[\w\s.+^~<>=|*-]*$/.test(found.version ?? '') &&
    !/^\.|\.(?:tgz|tar|gz)$/i.test(found.version ?? '')
  )
    return found;
  throw new UserError(`${spec} is not npm:NAME or npm:NAME@VERSION.`);
}

/** A package as a server, before anything is known of it. It has no entry, so nothing else can start it. */
export function packageState(spec: string): ServerState {
  const { name } = packageNamed(spec);
  const text = JSON.stringify({ servers: { [name]: { command: 'npx', args: [name] } } });
  const observed = loadConfig({ path: spec, level: 'user' }, { text })
    .servers.flatMap(inspectEntry)
    .filter(({ rule }) => rule === 'lookalike-package')
    .map((finding) => ({ ...finding, server: spec }));
  return { id: spec, name, source: spec, observed };
}
