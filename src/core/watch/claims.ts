import type { ServerState } from '../audit/audit';
import { groupBy } from '../collections';
import { valueAt } from '../json';
import type { Item } from '../listing/item';
import { familyOf, idFor, prefixesOf, prefixFor, sureNameOf, viewOf, type HeldTool } from './held';

/** The tools under `prefix` look like those that `server` listed. */
export interface Claim<Server> {
  readonly prefix: string;
  readonly server: Server;
  /** For each held tool, the server's listed and pinned definitions of that name. */
  readonly namesakes: ReadonlyMap<HeldTool, readonly Item[]>;
  /** No other server fits these tools as well, and no other tools fit this server as well. */
  readonly isSure: boolean;
}

type Candidate<Server> = Omit<Claim<Server>, 'isSure'>;

function toolsOf({ listing, pins }: ServerState): Item[] {
  return [...(listing?.items ?? []), ...(pins?.items ?? [])].filter(({ kind }) => kind === 'tool');
}

function candidatesFor<Server extends ServerState>(
  held: readonly HeldTool[],
  servers: readonly Server[],
): Candidate<Server>[] {
  const byName = groupBy(
    servers.flatMap((server) => toolsOf(server).map((item) => ({ server, item }))),
    ({ item }) => sureNameOf(item.name),
  );
  const found = new Map<string, { prefix: string; server: Server; namesakes: Map<HeldTool, Item[]> }>();
  for (const tool of held) {
    for (const prefix of prefixesOf(tool.name)) {
      for (const { server, item } of byName.get(sureNameOf(tool.name.slice(prefix.length))) ?? []) {
        if (idFor(prefix, item.name) !== tool.name) continue;
        const key = `${prefix} ${server.id}`;
        const candidate = found.get(key) ?? { prefix, server, namesakes: new Map<HeldTool, Item[]>() };
        found.set(key, candidate);
        if (!candidate.namesakes.get(tool)?.push(item)) candidate.namesakes.set(tool, [item]);
      }
    }
  }
  return [...found.values()];
}

/** Newer editors go by what a server calls itself, and older ones by its key in the config. */
function namesOf({ name, listing }: ServerState, goesByKeys: boolean): string[] {
  const { definition = null } = listing?.items.find(({ kind }) => kind === 'server') ?? {};
  const own = [valueAt(definition, ['title']), valueAt(definition, ['name'])].find(
    (value) => typeof value === 'string' && value !== '',
  );
  return typeof own !== 'string' ? [name] : goesByKeys ? [own, name] : [own];
}

/** Zero unless half of the tools are equal, or the prefix is the server's and half of the names are. */
function fitOf({ prefix, server, namesakes }: Candidate<ServerState>, heldCount: number, goesByKeys: boolean): number {
  let equal = 0;
  for (const [tool, items] of namesakes) {
    if (items.some((item) => viewOf(item) === viewOf(tool))) equal++;
  }
  const half = Math.min(heldCount, new Set(toolsOf(server).map(({ name }) => name)).size) / 2;
  const isNamed = namesOf(server, goesByKeys).some((name) => familyOf(prefixFor(name)) === familyOf(prefix));
  if (equal < half && !(isNamed && namesakes.size >= half)) return 0;
  const isReadByDefault = server.entry?.client === 'vscode' || server.entry?.client === 'claude-code';
  return 4 * equal + 2 * Number(isNamed) + Number(isReadByDefault);
}

/** An id does not say which config entry a tool comes from, so only a server that has been listed can claim it. */
export function claimsOn<Server extends ServerState>(
  held: readonly HeldTool[],
  servers: readonly Server[],
  goesByKeys: boolean,
): Claim<Server>[] {
  const underPrefix = groupBy(
    held.flatMap(({ name }) => prefixesOf(name)),
    (prefix) => prefix,
  );
  const fitting: (Candidate<Server> & { fit: number })[] = [];
  for (const candidate of candidatesFor(held, servers)) {
    const fit = fitOf(candidate, underPrefix.get(candidate.prefix)?.length ?? 0, goesByKeys);
    if (fit > 0) fitting.push({ ...candidate, fit });
  }
  const [byPrefix, byServer] = [groupBy(fitting, ({ prefix }) => prefix), groupBy(fitting, ({ server }) => server)];
  return fitting.map((claim) => {
    const isBest = (rivals: typeof fitting = []): boolean =>
      rivals.every((rival) => rival === claim || rival.fit < claim.fit);
    return { ...claim, isSure: isBest(byPrefix.get(claim.prefix)) && isBest(byServer.get(claim.server)) };
  });
}

/** The one server that surely offers the tools which `claims` are about. */
export function ownerOf<Server>(claims: readonly Claim<Server>[]): Server | undefined {
  const [owner, rival] = claims.filter(({ isSure }) => isSure);
  return rival ? undefined : owner?.server;
}
