import type { ServerState } from '../audit/audit';
import { releaseOf } from '../audit/releases';
import { packageOf } from '../config/package';
import { digestOf } from '../digest';
import { plainText } from '../encode/plain';
import type { JsonObject } from '../json';

const VERSION = 1;
const LONGEST_TEXT = 500;

export type Action =
  // What was found
  | 'scan'
  | 'state'
  | 'finding'
  | 'change'
  | 'change-taken-back'
  | 'start-refused'
  | 'call-refused'
  | 'call-asked'
  | 'call-observed'
  | 'secret-masked'
  // What a person decided
  | 'change-approved'
  | 'call-answered'
  | 'refusal-dismissed'
  | 'allowance-given'
  | 'allowance-ended'
  | 'consent-given'
  | 'exception-accepted'
  | 'finding-ignored'
  | 'ignore-undone'
  | 'pinned'
  | 'protected'
  | 'unprotected'
  | 'forgotten';

export type EventServer = Pick<ServerState, 'id' | 'name' | 'entry' | 'address' | 'record' | 'listing' | 'team'>;

/** Something for the log. Its text is hostile. */
export interface LogEvent {
  readonly action: Action;
  readonly server?: EventServer;
  readonly message?: string;
  readonly rule?: string;
  /** Goes under `toolvet`. */
  readonly details?: Readonly<Record<string, string | number | undefined>>;
  readonly state?: JsonObject;
}

/** Who writes the log, and when. */
export interface Origin {
  readonly time: string;
  readonly host: string;
  readonly user: string;
  readonly release: string;
}

function safe(hostile: string | undefined): string | undefined {
  return hostile === undefined ? undefined : plainText(hostile, LONGEST_TEXT);
}

/** Of a URL only the host, since any other part may be a secret. */
function hostOf({ entry }: EventServer): string | undefined {
  const url = entry?.launch.transport === 'stdio' ? undefined : entry?.launch.url;
  return url !== undefined && URL.canParse(url) ? new URL(url).host : undefined;
}

/** With the names of the Elastic Common Schema, and Toolvet's own under `toolvet`. */
export function documentOf(
  { action, server, message, rule, details = {}, state }: LogEvent,
  { time, host, user, release }: Origin,
): object {
  const { entry } = server ?? {};
  const used = entry && packageOf(entry.launch);
  const running = used && server && releaseOf({ ...server, source: '' });
  const [domain, file] = [server && hostOf(server), entry?.file.path ?? server?.address?.server.config];
  return {
    '@timestamp': time,
    version: VERSION,
    event: { action, dataset: 'toolvet' },
    message: safe(message),
    host: { name: host },
    user: { name: user },
    agent: { type: 'toolvet', version: release },
    rule: rule && { id: rule },
    package: used && {
      type: used.ecosystem,
      name: safe(used.name),
      version: safe(running?.version ?? used.version),
      checksum: running?.integrity,
    },
    url: domain && { domain: safe(domain) },
    file: file && { path: safe(file) },
    toolvet: {
      client: entry?.client,
      server: server && {
        id: digestOf([host, user, server.id]).slice(-16),
        name: safe(server.name),
        // What is the same on two machines that run the same thing.
        source: safe(used?.name ?? domain ?? server.name),
      },
      ...Object.fromEntries(
        Object.entries(details).map(([key, value]) => [key, typeof value === 'string' ? safe(value) : value]),
      ),
      state,
    },
  };
}
