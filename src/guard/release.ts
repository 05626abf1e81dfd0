import type { ServerState } from '../core/audit/audit';
import { offerOf, releasePinsOf } from '../core/audit/releases';
import { UserError } from '../core/errors';
import { LIMITS } from '../core/limits';
import { describeRelease, isSameRelease, releaseIn, type Release } from '../core/listing/release';
import { traitsBeforeLookup } from '../core/policy/server-traits';
import { withOffer } from '../core/trust/observe';
import { traitsOfTarget } from '../host/denial';
import { logEvents } from '../host/events';
import { chooseRelease, startFor, type Choice } from '../host/releases/choose';
import { lookUpRelease, type Look } from '../host/releases/look';
import { PackageLaunch } from '../host/releases/package-launch';
import type { Target } from '../host/target';
import { changeRecordIn, logCurrent, now } from '../host/trust/actions';
import { LiveConfig, type GuardConfig } from './live-config';
import type { GuardOptions } from './options';
import { runGuard } from './run';

const DAY_MS = 24 * 60 * 60 * 1000;
const POLL_MS = 1000;
/** Nobody waits for the daily look, and it may fetch two releases. */
const LOOK_SECONDS = 300;
const QUIET = { warn: (): void => undefined, holdOutput: (): void => undefined };

/** Keeps a guard at the approved release of its server's package, and tells the record of newer ones. */
class ReleaseKeeper {
  private readonly config: LiveConfig;
  private readonly ended = new AbortController();
  private looking: Promise<void> | undefined;
  private dueAt = 0;

  constructor(
    private readonly options: GuardOptions,
    private readonly launch: PackageLaunch,
  ) {
    this.config = new LiveConfig({ ...options, traits: traitsOfTarget(launch.target, traitsBeforeLookup) }, QUIET);
  }

  get isNeeded(): boolean {
    const { current } = this.config;
    return !this.launch.isOfProject || (!(current instanceof Error) && this.lookOf(current, 0).pins.length > 0);
  }

  /** What to start. It asks the registry only about a release that the launcher would have to download. */
  async choose(): Promise<{ readonly target: Target; readonly release?: Release }> {
    const { config, launch, options } = this;
    const { current, denials } = config;
    // The guard refuses what a policy denies by itself.
    if (options.observe || (denials.ofServer ?? denials.fault)) return { target: launch.target };
    if (current instanceof Error)
      throw new UserError(`The server was not started, since its approved release is not known. ${current.message}`);
    const look = this.lookOf(current, LIMITS.listingSeconds);
    const [pin] = look.pins;
    const pinned = releaseIn(pin);
    const hasRun = isSameRelease(pinned, current.record.listed?.ran);
    const known = pinned && hasRun ? startFor(launch, pin, look.last, true) : undefined;
    const cached = typeof known === 'object' && (await launch.fromCache(known, look));
    if (cached) return { release: pinned, target: cached };
    // The launcher is about to download it, so no earlier look at its bytes counts.
    const { start, offer } = await chooseRelease(
      launch,
      { ...look, last: known === 'nothing' ? look.last : undefined },
      true,
    );
    if (offer) await this.record(current, offer);
    if (start === 'nothing') return this.refuse(pinned);
    return start === 'as-written' ? { target: launch.target } : { release: start, target: launch.at(start) };
  }

  /** Looks for a newer release once `hasStarted`, and then daily. Returns what ends that. */
  watch(hasStarted: () => boolean): () => Promise<void> {
    const timer = setInterval(() => {
      if (this.looking ?? (Date.now() < this.dueAt || !hasStarted())) return;
      this.looking = this.lookIfDue()
        .catch(() => void (this.dueAt = Date.now() + DAY_MS))
        .finally(() => (this.looking = undefined));
    }, POLL_MS).unref();
    return async () => {
      clearInterval(timer);
      this.ended.abort();
      await this.looking;
    };
  }

  private async lookIfDue(): Promise<void> {
    this.config.reload();
    const { current } = this.config;
    if (current instanceof Error) return;
    const { looked } = current.record;
    const last = looked?.wanted === this.wanted ? Date.parse(looked.time) : 0;
    if (Math.abs(Date.now() - last) < DAY_MS) return void (this.dueAt = last + DAY_MS);
    const offer = await lookUpRelease(this.launch, this.lookOf(current, LOOK_SECONDS)).catch(() => undefined);
    if (!this.ended.signal.aborted) await this.record(current, offer);
  }

  private get wanted(): string {
    return this.launch.launched.word.text;
  }

  private lookOf({ record, team, context }: GuardConfig, timeoutSeconds: number): Look {
    const state: ServerState = { ...this.options.server, record, team, twin: context.twin };
    const pins = releasePinsOf(state);
    const wantsUpgrade = state.entry?.guard !== undefined;
    return { pins, last: offerOf(state), wantsUpgrade, timeoutSeconds, signal: this.ended.signal };
  }

  private async record({ context, team }: GuardConfig, offer: Choice['offer']): Promise<void> {
    const { server, observe, lockfile } = this.options;
    const looked = { time: now(), wanted: this.wanted };
    await changeRecordIn(context, server, (record) => ({
      ...(offer ? withOffer(record, offer, context) : record),
      looked,
      guard: { observe, lockfile },
    }));
    if (offer?.comparisons.length) await logCurrent({ ...server, team });
  }

  private async refuse(pinned: Release | undefined): Promise<never> {
    const message = `Its package is no longer the approved ${pinned ? describeRelease(pinned) : 'release'}.`;
    await logEvents([{ action: 'start-refused', server: this.options.server, rule: 'code-changed', message }]);
    throw new UserError(`The server was not started. ${message} Run "toolvet review", or review it in the editor.`);
  }
}

/** As `runGuard`, but a package that a launcher fetches runs at its approved release. */
export async function runGuardAtRelease(options: GuardOptions, written: Target): Promise<number> {
  const launch = PackageLaunch.of(written);
  const keeper = launch && new ReleaseKeeper(options, launch);
  if (!launch || !keeper?.isNeeded) return runGuard(options, written);
  const { target, release } = await keeper.choose();
  if (release && launch.launched.pinned && !launch.launched.version?.endsWith(release.version))
    process.stderr.write(
      `toolvet: Starting the approved ${describeRelease(release)}, not the version that the entry names. Run "toolvet review" to approve that one.\n`,
    );
  const stopWatching = keeper.watch(() => process.stdout.bytesWritten > 0);
  // A copy would freeze the options that are getters.
  return runGuard(Object.assign(options, { release, traits: traitsOfTarget(target) }), target).finally(stopWatching);
}
