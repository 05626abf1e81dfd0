import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Gap } from '../../core/audit/audit';
import { configGaps } from '../../core/audit/audit-servers';
import { unsetMessage } from '../../core/config/describe';
import type { ConfigFile, ConfigLocation } from '../../core/config/entry';
import { parseJsonc } from '../../core/config/jsonc';
import { spanInConfig } from '../../core/config/locate';
import { looksLikeConfig } from '../../core/config/read';
import { UserError } from '../../core/errors';
import type { Place } from '../../core/findings/finding';
import { isJsonArray, isJsonObject, type Json } from '../../core/json';
import { hasSchema, readSavedListing } from '../../core/listing/saved';
import type { Policy } from '../../core/policy/policy';
import { regionsIn, type Region } from '../../core/text/region';
import { findConfigs, findUserConfigs, locationOf } from '../../host/config/discover';
import { loadConfig } from '../../host/config/load';
import { thisMachine } from '../../host/config/machine';
import { filesNamedBy } from '../../host/config/plugins';
import { searchConfigs } from '../../host/config/search';
import { readText } from '../../host/files';
import { displayPath, isInside } from '../../host/paths';
import { isPackageSpec, packageState } from '../../host/releases/package-spec';
import { loadPolicy, POLICY_NAME } from '../../host/team';
import { entryState } from '../../host/trust/servers';
import type { FoundServer } from './found-server';
import type { ScanRequest } from './options';
import { readStandardInput } from './standard-input';
import { isUrl, typedCommand, typedUrl } from './typed';

const STANDARD_INPUT = '(standard input)';

/** In a folder of listings these are not among them, though the first would pass for a tool. */
const NEVER_LISTINGS = ['package.json', 'toolvet.json'];

export interface Sources {
  readonly servers: readonly FoundServer[];
  readonly configs: readonly ConfigFile[];
  readonly gaps: readonly Gap[];
  /** Oddities that kept nothing from being checked, such as a repeated key. Hostile. */
  readonly notes: readonly string[];
  /** The configs that a policy keeps from being checked. */
  readonly excluded: readonly string[];
  /** Those of the projects below the scanned folders. */
  readonly lockfiles: readonly string[];
}

export function isFolder(file: string): boolean {
  try {
    return statSync(file).isDirectory();
  } catch {
    return false;
  }
}

function isConfigPlace(file: string): boolean {
  return findConfigs(locationOf(file).folder ?? '.').some((known) => known.path === file);
}

/** A listing in a shape that Toolvet does not know still has a schema, or named things with descriptions. */
function mayHoldDefinitions(value: Json, depth = 0): boolean {
  if (typeof value === 'string') return /"(?:input_?schema|description)\\?"/i.test(value);
  if (isJsonArray(value)) return value.some((member) => mayHoldDefinitions(member, depth + 1));
  if (!isJsonObject(value)) return false;
  const keys = Object.keys(value);
  return (
    keys.some((key) => /^(?:input_?schema|\w*tools|tool_?list|prompts|functions|capabilities)$/i.test(key)) ||
    (depth > 0 && keys.some((key) => /^desc(?:ription)?$/i.test(key))) ||
    Object.values(value).some((member) => mayHoldDefinitions(member, depth + 1))
  );
}

class Collector implements Sources {
  readonly servers: FoundServer[] = [];
  readonly configs: ConfigFile[] = [];
  readonly gaps: Gap[] = [];
  readonly notes: string[] = [];
  readonly excluded: string[] = [];
  readonly lockfiles: string[] = [];
  private readonly seen = new Set<string>();

  constructor(private readonly policyIn: (folder: string) => Policy) {}

  addLocation(location: ConfigLocation, source: string): void {
    if (this.isNew(location.path)) this.addConfig(loadConfig(location), source);
  }

  /** A folder with no config of its own, or any folder of a catalogue, is also read as a collection of saved files. */
  addFolder(folder: string, asCatalogue: (hasConfigs: boolean) => boolean): void {
    const root = path.resolve(folder);
    const sourceOf = (file: string): string => path.join(folder, path.relative(root, file)).replaceAll(path.sep, '/');
    const team = [root, process.cwd()].find((own) => isInside(own, root) && existsSync(path.join(own, POLICY_NAME)));
    const {
      locations,
      excluded,
      lockfiles = [],
      problems,
    } = searchConfigs(root, team ? { folder: team, patterns: this.policyIn(team).exclude } : undefined);
    const isAbove = (location: ConfigLocation): boolean => !isInside(root, location.folder ?? root);
    const add = (location: ConfigLocation): void => this.addLocation(location, sourceOf(location.path));
    locations.filter((location) => !isAbove(location)).forEach(add);
    const before = this.servers.length;
    if (asCatalogue(locations.some((location) => location.folder === root))) {
      const names = readdirSync(folder).filter((name) => /\.jsonc?$/i.test(name) && !NEVER_LISTINGS.includes(name));
      for (const name of names.sort()) this.addFile(path.join(folder, name), { mayBeOther: true });
    }
    // Nobody opens a client in a folder of listings.
    if (this.servers.length === before) locations.filter(isAbove).forEach(add);
    this.lockfiles.push(...lockfiles);
    this.excluded.push(...excluded.map(sourceOf));
    for (const { path: file, ...gap } of problems) this.gaps.push({ ...gap, server: null, source: sourceOf(file) });
  }

  addFile(file: string, { mayBeOther = false } = {}): void {
    const origin = path.resolve(file);
    if (!this.isNew(origin)) return;
    try {
      this.addText(readText(file), { name: path.parse(file).name, source: file, origin }, mayBeOther);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.gaps.push({ kind: 'file', server: null, source: file, reason: error.message });
    }
  }

  /** A file that is both a config and a listing is checked as both, so that neither can hide behind the other. */
  addText(text: string, file: Pick<FoundServer, 'name' | 'source' | 'origin'>, mayBeOther = false): void {
    const { root, error, locate } = parseJsonc(text);
    const saved = readSavedListing(root);
    // A client's config can have `tools` or `instructions` of its own. There, only a schema makes them a listing.
    const isListing =
      saved && (saved.items.some(({ definition }) => hasSchema(definition)) || !isConfigPlace(file.origin));
    const listing = isListing ? saved : undefined;
    const isConfig = error !== undefined || looksLikeConfig(root);
    if (listing && (!isConfig || listing.items.length > 0)) {
      const regionAt = regionsIn(text);
      const regionOf = (place: Place): Region =>
        regionAt(locate([...(listing.paths.get(place.item) ?? []), ...place.path], place));
      this.servers.push({ ...file, id: file.origin, listing, regionOf });
    }
    if (!isConfig && listing) return;
    if (!isConfig && mayBeOther && !mayHoldDefinitions(root)) {
      this.notes.push(`${file.source}: It was passed over: it holds neither an MCP config nor a tools listing.`);
      return;
    }
    const location = locationOf(file.origin);
    const config = loadConfig({ folder: process.cwd(), ...location }, { text });
    for (const named of filesNamedBy(location)) this.addLocation(named, displayPath('.', named.path));
    if (
      isConfigPlace(file.origin) ||
      config.servers.length > 0 ||
      config.problems.some((problem) => !problem.harmless) ||
      looksLikeConfig(config.root)
    )
      this.addConfig(config, file.source);
    else
      this.gaps.push({
        kind: 'file',
        server: null,
        source: file.source,
        reason: 'It holds neither an MCP config nor a tools listing.',
      });
  }

  private addConfig(config: ConfigFile, source: string): void {
    this.configs.push(config);
    for (const gap of configGaps(config, source)) this.gaps.push(gap);
    for (const { harmless, message } of config.problems) if (harmless) this.notes.push(`${source}: ${message}`);
    const regionAt = regionsIn(config.text);
    for (const entry of config.servers) {
      const regionOf = (place: Place): Region => regionAt(spanInConfig(config, entry, place));
      this.servers.push({ ...entryState(entry, config, source), origin: entry.file.path, regionOf });
    }
  }

  private isNew(file: string): boolean {
    return this.seen.size < this.seen.add(file).size;
  }
}

function only(names: readonly string[], { servers, configs, gaps, notes, excluded, lockfiles }: Sources): Sources {
  const missing = names.find(
    (name) => !servers.some((server) => server.name === name) && !gaps.some((gap) => gap.server === name),
  );
  if (missing !== undefined && gaps.length === 0) throw new UserError(`There is no server named "${missing}".`);
  return {
    servers: servers.filter((server) => names.includes(server.name)),
    configs,
    notes,
    excluded,
    lockfiles,
    gaps: gaps.filter((gap) => gap.server === null || names.includes(gap.server)),
  };
}

/** Reads what the request names. It starts and contacts nothing. `policyIn` gives the policy whose `exclude` counts. */
export async function collectSources(request: Omit<ScanRequest, 'timeout'>, policyIn = loadPolicy): Promise<Sources> {
  const found = new Collector(policyIn);
  for (const named of new Set(request.paths)) {
    if (named === '-')
      found.addText(await readStandardInput(), { name: 'stdin', source: named, origin: STANDARD_INPUT });
    else if (isPackageSpec(named)) found.servers.push({ ...packageState(named), origin: named });
    else if (isUrl(named)) found.servers.push(typedUrl(named));
    else if (isFolder(named)) found.addFolder(named, (hasConfigs) => request.separate === true || !hasConfigs);
    else found.addFile(named);
  }
  if (request.command.length > 0) found.servers.push(typedCommand(request.command));
  else if (request.paths.length === 0) found.addFolder('.', () => false);
  for (const location of request.user ? findUserConfigs(thisMachine(), process.cwd()) : [])
    found.addLocation(location, displayPath('.', location.path));
  const unset = request.offline ? [] : found.servers.filter(({ entry, typed }) => entry?.unsetVariables && !typed);
  for (const { source, name, entry } of unset)
    found.notes.push(`${source}: ${name}: ${unsetMessage(entry?.unsetVariables ?? [])}`);
  return request.server ? only(request.server, found) : found;
}
