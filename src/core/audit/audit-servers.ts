import { compareText, groupBy } from '../collections';
import type { ConfigFile } from '../config/entry';
import { inspectEntry } from '../config/rules';
import type { Subject } from '../engine/rule';
import type { Finding } from '../findings/finding';
import { worstFirst } from '../findings/severity';
import { keyOf, type Item } from '../listing/item';
import { applyIgnores } from '../policy/ignore';
import { DEFAULT_POLICY } from '../policy/policy';
import { inspect } from '../rules/inspect';
import { changeGroupsOf } from '../trust/change-finding';
import { cloakingFindings } from '../trust/cloaking';
import { namesakeKey, PinIndex } from '../trust/compare';
import { withoutRefused } from '../trust/lockfile';
import { withheldOf } from '../trust/withheld';
import { contextOf, type Audit, type AuditOptions, type Gap, type ServerAudit, type ServerState } from './audit';
import { denialFindings } from './denied';
import { driftOf, unknownServerFindings } from './drift';
import { hiddenFindingsOf } from './recorded';
import { unusedIgnores } from './unused-ignores';
import { verdictOf } from './verdict';

/** The definitions that only the lockfile tells of, where those are to be judged. */
function lockedItemsOf(state: ServerState, { judgesLockfile }: AuditOptions): Item[] {
  const { locked, mask } = contextOf(state);
  if (!judgesLockfile || !locked) return [];
  const index = new PinIndex(locked.pins, mask);
  const listed = new Set(state.listing?.items.map((item) => !item.viewOnly && index.covering(item)));
  return withoutRefused(locked).pins.filter(
    (pin) => pin.kind !== 'config' && pin.kind !== 'release' && !listed.has(pin),
  );
}

/** What only VS Code or the lockfile holds may have a namesake in the listing, so it is judged apart, or the two would collide. */
function findingsOnDefinitions(
  states: readonly ServerState[],
  known: readonly ServerState[],
  options: AuditOptions,
): Finding[] {
  const isApart = ({ listing }: ServerState, item: Item): boolean =>
    item.viewOnly === true && listing?.source !== 'editor';
  const subjectOf = (state: ServerState, apart = false): Subject => {
    const { id, name, entry, listing } = state;
    const locked = apart === Boolean(listing) ? lockedItemsOf(state, options) : [];
    const items = [...(listing?.items.filter((item) => isApart(state, item) === apart) ?? []), ...locked];
    const siblings = apart ? listing?.items.map((item) => item.name) : undefined;
    return { id, name, items, siblings, autoApproved: entry?.autoApproved };
  };
  const apart = states.map((state) => subjectOf(state, true)).filter(({ items }) => items.length > 0);
  return [
    ...inspect(
      states.map((state) => subjectOf(state)),
      known.map((state) => subjectOf(state)),
    ),
    ...apart.flatMap((subject) => inspect([subject])),
  ];
}

/** A tool counts once, though VS Code or another era may have another text of it. */
function toolCountOf(items: readonly Item[]): number {
  const tools = items.filter(({ kind }) => kind === 'tool');
  return tools.some(({ viewOnly, era }) => viewOnly ?? era) ? new Set(tools.map(namesakeKey)).size : tools.length;
}

function auditServer(state: ServerState, inspected: readonly Finding[], options: AuditOptions): ServerAudit {
  const { id, entry, listing, team, record } = state;
  const context = contextOf(state);
  const onDefinitions = [...inspected, ...hiddenFindingsOf(id, listing?.items)];
  const found = [
    ...onDefinitions,
    ...cloakingFindings(id, record?.listed, listing?.items.filter(({ viewOnly }) => viewOnly) ?? [], onDefinitions),
    ...(entry ? inspectEntry(entry) : []),
    ...denialFindings(state, [...(listing?.items ?? []), ...lockedItemsOf(state, options)]),
    ...unknownServerFindings(state),
    ...(state.observed ?? []),
  ];
  const { groups: passages, ignored } = applyIgnores(found, team?.policy.ignores ?? [], context, options.today);
  const kept = passages.flatMap((group) => group.findings);
  const drift = driftOf(state, kept);
  const unshared = changeGroupsOf(drift.unshared, context.mask, options.lockIsGate ? undefined : 'info');
  const groups = [...changeGroupsOf(drift.changes, context.mask), ...unshared, ...passages].sort(worstFirst);
  const { threshold } = team?.policy ?? DEFAULT_POLICY;
  return {
    ...state,
    ...drift,
    transport: entry?.launch.transport ?? null,
    tools: toolCountOf(listing?.items ?? []),
    findings: groups.flatMap((group) => group.findings).sort(worstFirst),
    groups,
    ignored,
    withheld: withheldOf(kept, drift.changes, { threshold, allowances: record?.allowances ?? [], mask: context.mask }),
    ...verdictOf(groups, listing),
  };
}

/** The problems of a config that kept some of it from being checked. */
export function configGaps(config: ConfigFile, source: string): Gap[] {
  return config.problems
    .filter(({ harmless }) => !harmless)
    .map(({ server = null, message }) => ({ kind: 'file', server, source, reason: message }));
}

/** Most of the saved listing's tools are this server's, so sharing their names is no collision. */
function isListingOf(server: ServerState, saved: ServerState): boolean {
  const names = new Set(server.listing?.items.map(keyOf));
  const tools = saved.listing?.items.filter(({ kind }) => kind === 'tool') ?? [];
  return 2 * tools.filter((tool) => names.has(keyOf(tool))).length > tools.length;
}

export function auditServers(states: readonly ServerState[], options: AuditOptions): Audit {
  const judge = (together: readonly ServerState[], known = options.known ?? []): ServerAudit[] => {
    const found = groupBy(findingsOnDefinitions(together, known, options), (finding) => finding.server);
    return together.map((state) => auditServer(state, found.get(state.id) ?? [], options));
  };
  const servers = [
    ...[...groupBy(states, (state) => options.separate && state.source).values()].flatMap((together) =>
      judge(together),
    ),
    ...(options.alone ?? []).flatMap((listing) =>
      judge(
        [listing],
        states.filter((state) => !isListingOf(state, listing)),
      ),
    ),
  ];
  servers.sort((a, b) => b.score - a.score || compareText(a.name, b.name) || compareText(a.source, b.source));
  const unlisted = servers.flatMap(
    ({ name, source, listing }) => listing?.gaps.map((gap) => ({ ...gap, server: name, source })) ?? [],
  );
  return { servers, gaps: [...(options.gaps ?? []), ...unlisted], unusedIgnores: unusedIgnores(servers, options) };
}
