import { contextOf, type ServerAudit } from '../audit/audit';
import { releaseOf } from '../audit/releases';
import { ruleInfo } from '../catalogue/catalogue';
import { describeGroupPlace } from '../catalogue/passages';
import { digestOf, type Digest } from '../digest';
import { describeItem } from '../findings/describe';
import { atLeast } from '../findings/severity';
import type { JsonObject } from '../json';
import { fingerprintOf } from '../listing/item';
import { portableDigestOf } from '../listing/portable';
import { isGuarded } from '../report/status';
import { isQuietRelease } from '../trust/release-change';
import type { LogEvent } from './event';

/** For one server, so that no server can flood the log. The worst come first. */
const MOST = { findings: 200, changes: 200, remembered: 1000 };

/** What the log has been told of a server. */
export interface Logged {
  /** YYYY-MM-DD. */
  readonly day: string;
  readonly state: string;
  readonly findings: readonly string[];
  readonly changes: readonly string[];
}

const shortKey = (digest: Digest): string => digest.slice(-12);

/** The same on two machines that get the same tools. */
function definitionsOf(server: ServerAudit): string | undefined {
  const { listing, address } = server;
  if (!address || !listing?.complete.includes('tool')) return undefined;
  const { mask } = contextOf(server);
  const tools = listing.items.filter(({ kind, viewOnly }) => kind === 'tool' && !viewOnly);
  return shortKey(digestOf([...new Set(tools.map((tool) => portableDigestOf(tool, mask)))].sort()));
}

function stateOf(server: ServerAudit): JsonObject {
  const definitions = definitionsOf(server);
  return {
    verdict: server.verdict,
    enabled: server.entry?.disabled !== true,
    guarded: isGuarded(server),
    allowed: !server.groups.some(({ rules }) => rules.includes('disallowed-server')),
    pending: server.changes.filter((change) => change.is !== 'removed' && !isQuietRelease(change)).length,
    ...(definitions && { definitions }),
  };
}

/** What is new since `logged`. The state is told at each scan, whenever it changes, and once a day. */
export function auditEvents(
  server: ServerAudit,
  logged: Logged | undefined,
  day: string,
  wasScanned: boolean,
): { readonly events: LogEvent[]; readonly logged: Logged } {
  const [state, { launch }] = [stateOf(server), contextOf(server)];
  const findings = server.groups
    .filter(({ rule, severity }) => !ruleInfo(rule).isChange && atLeast(severity, 'low'))
    .slice(0, MOST.findings)
    .map((group) => ({
      key: shortKey(group.passage),
      event: {
        action: 'finding',
        rule: group.rule,
        message: group.message,
        details: { severity: group.severity, place: describeGroupPlace(group) },
      } as const,
    }));
  const changes = server.changes.slice(0, MOST.changes).map(({ is, item }) => ({
    key: is + shortKey(fingerprintOf(item)),
    event: {
      action: 'change',
      message: `${describeItem(item)} ${is}`,
      details: { tool: item.name, digest: fingerprintOf(item) },
    } as const,
  }));
  const known = new Set([...(logged?.findings ?? []), ...(logged?.changes ?? [])]);
  const now: Logged = {
    day,
    state: shortKey(digestOf([state, launch ? fingerprintOf(launch) : null, releaseOf(server)?.version ?? null])),
    // A scan sees more than a guard, and an offline one less, so a finding that is missing has not gone.
    findings: [...new Set([...(logged?.findings ?? []), ...findings.map(({ key }) => key)])].slice(-MOST.remembered),
    changes: changes.map(({ key }) => key),
  };
  const isStateDue = wasScanned || logged?.state !== now.state || logged.day !== day;
  const events: LogEvent[] = [
    ...(isStateDue
      ? [
          {
            action: wasScanned ? 'scan' : 'state',
            state,
            details: { tools: server.tools, findings: server.groups.length },
          } as const,
        ]
      : []),
    ...[...changes, ...findings].flatMap(({ key, event }) => (known.has(key) ? [] : event)),
  ];
  return { events: events.map((event) => ({ ...event, server })), logged: now };
}
