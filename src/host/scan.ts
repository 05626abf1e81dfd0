import pLimit from 'p-limit';
import type { ServerState } from '../core/audit/audit';
import type { ServerEntry } from '../core/config/entry';
import { clientIdOf } from '../core/config/oauth-client';
import type { Digest } from '../core/digest';
import { GapError, gapOf } from '../core/listing/gap';
import { failedListing, type Listing } from '../core/listing/item';
import { DEFAULT_POLICY, type Policy } from '../core/policy/policy';
import { traitsBeforeLookup } from '../core/policy/server-traits';
import { launchGrant } from './consent';
import { refuseDenied } from './denial';
import type { ListOptions } from './listing/list';
import { secretsSentTo } from './oauth/tokens';
import { listRelease } from './releases/list-release';
import type { Target } from './target';

/** Enough that a workspace starts side by side, few enough that a catalogue does not exhaust the machine. */
const AT_ONCE = 24;

export interface ScanJob {
  /** With its pins and its policy. */
  readonly server: ServerState;
  readonly entry: ServerEntry;
  /** Called only with consent, since it reads secrets and may ask the user. */
  resolve(): Promise<Target>;
  readonly options: ListOptions;
}

function policyOf({ server }: ScanJob): Policy {
  return server.team?.policy ?? DEFAULT_POLICY;
}

async function targetOf(job: ScanJob, granted: ReadonlySet<Digest>): Promise<Target> {
  if (!granted.has(launchGrant(job.entry))) {
    throw new GapError(
      'consent',
      'It was not started: that needs your consent. Agree when asked, or pass --yes on the command line.',
    );
  }
  if (job.options.signal?.aborted) throw new GapError('cancelled', 'The scan was cancelled.');
  const target = await job.resolve();
  refuseDenied(target, policyOf(job), traitsBeforeLookup);
  return target.transport === 'stdio' ? target : { ...target, clientId: clientIdOf(job.entry) };
}

/**
 * The only way from a config entry to a running server. It lists the servers side by side and reports each as it ends;
 * whatever goes wrong with one is that server's gap. Disabled entries are skipped.
 */
export async function listEntries<Job extends ScanJob>(
  jobs: readonly Job[],
  granted: ReadonlySet<Digest>,
  onListed: (job: Job, listing: Listing) => void | Promise<void>,
): Promise<void> {
  const sideBySide = pLimit(AT_ONCE);
  const list = (job: Job): Promise<Listing> =>
    targetOf(job, granted)
      .then(async (target) => ({
        ...(await sideBySide(() => listRelease(job.server, target, policyOf(job), job.options))),
        secrets: secretsSentTo(target),
      }))
      .catch((error: unknown) => failedListing(gapOf(error, 'entry')));
  await Promise.all(jobs.filter((job) => !job.entry.disabled).map(async (job) => onListed(job, await list(job))));
}
