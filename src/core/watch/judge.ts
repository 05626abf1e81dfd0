import type { ServerAudit } from '../audit/audit';
import { groupBy } from '../collections';
import type { Finding, ServerId } from '../findings/finding';
import type { Item } from '../listing/item';
import { inspect, type Subject } from '../rules/inspect';
import type { Claim } from './claims';

/** A group of the editor's tools, with its findings. */
export interface Judged extends Subject {
  /** Those of `items` that no configured server tells about. Only they have findings. */
  readonly shown: readonly Item[];
  readonly findings: readonly Finding[];
  readonly claims: readonly Claim<ServerAudit>[];
}

/** Runs the rules on what is shown now and was not `before`. A server that claims a group is no neighbour of it. */
export function judged<Group extends Judged>(
  groups: readonly Group[],
  before: ReadonlyMap<ServerId, Judged>,
  servers: readonly ServerAudit[],
): Group[] {
  const earlier = new Set([...before.values()].flatMap(({ shown }) => shown));
  const fresh = new Set(groups.flatMap(({ shown }) => shown).filter((item) => !earlier.has(item)));
  const changed = new Set(groups.filter(({ shown }) => shown.some((item) => fresh.has(item))));
  // Rules read a mention of a server's own tool differently from one of another's, so they get every name.
  const subjects = [...changed].map(({ id, name, items }) => ({
    id,
    name,
    items: items.map((item) => (fresh.has(item) ? item : { ...item, definition: {} })),
  }));
  const claiming = new Set(groups.flatMap(({ claims }) => claims.map(({ server }) => server)));
  const others = servers
    .filter((server) => !claiming.has(server))
    .map(({ id, name, listing }) => ({ id, name, items: listing?.items ?? [] }));
  const found =
    changed.size > 0 ? inspect(subjects, [...groups.filter((group) => !changed.has(group)), ...others]) : [];

  const findingsOn = groupBy(
    [...[...before.values()].flatMap(({ findings }) => findings), ...found],
    ({ item }) => item,
  );
  return groups.map((group) => ({
    ...group,
    findings: group.shown
      .flatMap((item) => findingsOn.get(item) ?? [])
      .map((finding) => ({ ...finding, server: group.id })),
  }));
}
