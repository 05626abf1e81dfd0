import { findingKey, hasExpired, namesServer, placeKey, type Ignore } from '../policy/ignore';
import type { ServerAudit, UnusedIgnore } from './audit';

function whyUnused(
  ignore: Ignore,
  servers: readonly ServerAudit[],
  today: string,
): UnusedIgnore['because'] | undefined {
  const named = servers.filter(({ name, team }) => namesServer(ignore, { name, source: team?.policySource }));
  const sourceWasRead = servers.some(({ team }) => team?.policySource === ignore.source);
  if (named.length === 0 && !sourceWasRead) return undefined;
  if (hasExpired(ignore, today)) return 'it has expired';
  const place = placeKey(ignore);
  if (
    named.some(({ ignored }) =>
      ignored.some((finding) => placeKey(finding.ignore) === place && finding.ignore.digest === ignore.digest),
    )
  )
    return undefined;
  if (named.some(({ findings }) => findings.some((finding) => findingKey(finding) === place)))
    return 'the definition changed';
  return named.every(({ listing }) => listing?.gaps.length === 0) ? 'there is no such finding' : undefined;
}

/** An ignore counts as unused only where its server was checked, or has left a config that was read. */
export function unusedIgnores(servers: readonly ServerAudit[], today: string): UnusedIgnore[] {
  return [...new Set(servers.map((server) => server.team?.policy))].flatMap((policy) => {
    const governed = servers.filter((server) => server.team?.policy === policy);
    return (policy?.ignores ?? []).flatMap((ignore) => {
      const because = whyUnused(ignore, governed, today);
      return because ? [{ ignore, because }] : [];
    });
  });
}
