import { isJsonObject, valueAt, type JsonObject } from '../json';
import { CLIENTS } from './clients';
import type { Document } from './document';
import type { ConfigFile, ConfigLocation, ConfigProblem, OwnCommands, ServerEntry } from './entry';
import { approvalReader } from './read-approvals';
import { readFolders, readInputs } from './read-declarations';
import { mayBeGuard, readGuard } from './read-guard';
import {
  COMMAND_LINES,
  EntryError,
  hasLaunch,
  launchOf,
  offSwitchesIn,
  readCommandLine,
  readLaunch,
} from './read-launch';
import type { ServerMap } from './server-maps';

/** An entry that is not understood costs only itself. */
export function readServers(
  root: JsonObject,
  maps: readonly ServerMap[],
  location: ConfigLocation,
  locate: Document['locate'],
  ownCommands: OwnCommands,
): Pick<ConfigFile, 'servers' | 'problems'> {
  const servers: ServerEntry[] = [];
  const problems: ConfigProblem[] = [];
  const nameOf = namer(maps);
  const approvedOn = approvalReader(root);
  const folders = readFolders(root.folders);
  for (const map of maps) {
    if (!map.entries) {
      const message = `"${String(map.path.at(-1))}" must be an object that maps names to servers.`;
      problems.push({ message, span: locate(map.path, { inKey: true }) });
    }
    const client = CLIENTS[map.client];
    const inputsHolder = map.path.slice(0, -1);
    const inputs = readInputs(valueAt(root, [...inputsHolder, 'inputs']));
    const file = fileOf(location, map);
    const shared = { file, client: map.client, inputs, inputsHolder, folders };
    for (const [key, value] of map.entries ?? []) {
      const name = nameOf(key, map);
      const nameSpan = locate([...map.path, key], { inKey: true });
      const nested = !map.holdsLines && !hasLaunch(value) && isJsonObject(valueAt(value, ['config'])) ? ['config'] : [];
      const path = [...map.path, key, ...nested];
      const raw = valueAt(value, nested);
      const disabled = [value, raw].flatMap(offSwitchesIn).some((key) => client.offSwitches?.includes(key));
      try {
        if (!isJsonObject(raw)) throw new EntryError('must be an object', []);
        const outer = map.holdsLines ? readCommandLine(raw, COMMAND_LINES[key] ?? '') : readLaunch(raw, client);
        const { guard, inner: written = outer } = readGuard(outer, client, ownCommands) ?? {};
        if (mayBeGuard(written))
          throw new EntryError(
            'seems to start a guard that Toolvet cannot see through (use `toolvet` as its command)',
            [],
          );
        const behaviour = {
          launch: launchOf(written),
          written,
          guard,
          disabled,
          autoApproved: approvedOn(key, raw),
          fileSettings: fileSettingsOf(root, map, raw),
        };
        servers.push({ id: `${location.path}#${name}`, name, nameSpan, path, raw, ...shared, ...behaviour });
      } catch (error) {
        if (!(error instanceof EntryError)) throw error;
        if (disabled) continue;
        const span = error.path.length > 0 ? locate([...path, ...error.path]) : nameSpan;
        problems.push({
          message: `This server ${error.message}, so it cannot be checked.`,
          span,
          server: name,
          ...(map.project && { project: map.project }),
        });
      }
    }
  }
  return { servers, problems };
}

function fileOf(location: ConfigLocation, { project, source }: ServerMap): ConfigLocation {
  if (project !== undefined) return { ...location, folder: project };
  return source === undefined
    ? location
    : { ...location, pluginRoot: `${location.pluginRoot}/${source.replace(/^\.\//, '')}` };
}

function fileSettingsOf(root: JsonObject, { path, client }: ServerMap, raw: JsonObject): JsonObject {
  const sandbox = raw.sandboxEnabled === true ? valueAt(root, [...path.slice(0, -1), 'sandbox']) : undefined;
  const redaction = client === 'gemini' ? valueAt(root, ['security', 'environmentVariableRedaction']) : undefined;
  return { ...(sandbox ? { sandbox } : {}), ...(redaction ? { environmentVariableRedaction: redaction } : {}) };
}

/** A key that stands in several maps keeps its plain name in the first, unless that map is one project's among others. */
function namer(maps: readonly ServerMap[]): (key: string, map: ServerMap) => string {
  const counts = new Map<string, number>();
  for (const [key] of maps.flatMap((map) => map.entries ?? [])) counts.set(key, (counts.get(key) ?? 0) + 1);
  const taken = new Set<string>();
  return (key, { project, path }) => {
    let name = key;
    if (taken.has(key) || (project !== undefined && counts.get(key) !== 1)) {
      do name += ` (${project ?? (path.join('.') || 'top level')})`;
      while (taken.has(name) || counts.has(name));
    }
    taken.add(name);
    return name;
  };
}
