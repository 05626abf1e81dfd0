import { entryItem } from '../config/entry-item';
import type { Finding } from '../findings/finding';
import { checkTarget } from '../scope/check';
import type { ServerState } from './audit';

/** Marks a remote server that the team's scope denies. A scan does not contact it. */
export function deniedServerFindings({ id, entry, team }: ServerState): Finding[] {
  const scope = team?.policy.scope;
  if (!scope || !entry || entry.disabled || entry.launch.transport === 'stdio') return [];
  if (!checkTarget(scope, entry.launch.url).denied) return [];
  const message = 'A deny rule of the scope matches this address, so Toolvet does not contact the server.';
  return [{ rule: 'out-of-scope', severity: 'high', server: id, item: entryItem(entry), path: [], message }];
}
