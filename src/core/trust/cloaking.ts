import { groupBy } from '../collections';
import type { Finding, ServerId } from '../findings/finding';
import { atLeast } from '../findings/severity';
import type { Item } from '../listing/item';
import { viewOf } from '../listing/view';
import { namesakeKey } from './compare';
import { sinceOf, type Observation } from './record';

/**
 * Findings on tools of which VS Code holds another description than the server lists. VS Code keeps a server's tools
 * until it restarts, so an honest upgrade looks like that too. It cannot explain a server that listed the same text
 * before and after VS Code got its own, and it does not excuse a poisoned one.
 */
export function cloakingFindings(
  server: ServerId,
  listed: Observation | undefined,
  heldApart: readonly Item[],
  findings: readonly Finding[],
): Finding[] {
  if (listed?.source !== 'scan' || heldApart.length === 0) return [];
  const tools = groupBy(listed.items, namesakeKey);
  return heldApart.flatMap((held): Finding | [] => {
    const item = tools.get(namesakeKey(held))?.[0];
    const differs = item && viewOf(item.definition).description !== viewOf(held.definition).description;
    if (!differs || sinceOf(held) > listed.time) return [];
    const isPoisoned = findings.some((finding) => finding.item === held && atLeast(finding.severity, 'high'));
    if (!isPoisoned && sinceOf(held) <= item.since) return [];
    const message = 'The server gave VS Code another description of this tool than it gives a scan.';
    return { server, item: held, rule: 'cloaking', severity: 'high', path: ['description'], message };
  });
}
