import { groupBy } from '../collections';
import { isWhole } from '../listing/item';
import { hasExpired, namesServer, pointsAt, type Ignore } from '../policy/ignore';
import type { AuditOptions, ServerAudit, UnusedIgnore } from './audit';

function whyUnused(
  ignore: Ignore,
  servers: readonly ServerAudit[],
  { today, isPartial }: Pick<AuditOptions, 'today' | 'isPartial'>,
): UnusedIgnore['because'] | undefined {
  const named = servers.filter(({ name, team }) => namesServer(ignore, { name, source: team?.policySource }));
  const sourceWasRead = !isPartial && servers.some(({ team }) => team?.policySource === ignore.source);
  if (named.length === 0 && !sourceWasRead) return undefined;
  if (hasExpired(ignore, today)) return 'it has expired';
  const used = named.flatMap(({ ignored }) =>
    ignored.flatMap(({ ignores }) => ignores).map((each) => JSON.stringify({ ...each, reason: ignore.reason })),
  );
  if (used.includes(JSON.stringify(ignore))) return undefined;
  if (named.some(({ groups }) => groups.some((group) => pointsAt(ignore, group)))) return 'the definition changed';
  return named.every(({ listing }) => isWhole(listing)) ? 'there is no such finding' : undefined;
}

/** An ignore counts as unused only where its server was checked, or has left a config that was read. */
export function unusedIgnores(
  servers: readonly ServerAudit[],
  options: Pick<AuditOptions, 'today' | 'isPartial'>,
): UnusedIgnore[] {
  return [...groupBy(servers, (server) => server.team?.policy)].flatMap(([policy, governed]) =>
    (policy?.ignores ?? []).flatMap((ignore) => {
      const because = whyUnused(ignore, governed, options);
      return because ? [{ ignore, because }] : [];
    }),
  );
}
