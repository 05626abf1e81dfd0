import { setTimeout as delay } from 'node:timers/promises';
import { valueAt } from '../../core/json';
import type { GapKind } from '../../core/listing/gap';
import type { Era } from '../../core/listing/item';
import type { Target } from '../target';
import type { ClientInfo } from './client';
import { readEra, type EraReading } from './era';
import { greet, listsInModernForm, type Greeting } from './greeting';
import { LONGEST_TIMER_MS, ListingSession, type SessionOptions } from './session';

/** Some servers never answer the greeting of the other era. It is awaited so long after one answer, and after the start. */
const PATIENCE_MS = { stdio: { afterAnswer: 100, afterStart: 1000 }, remote: { afterAnswer: 2000, afterStart: 0 } };
const PROBE_MS = 1000;
/** Another start would end the same way. */
const FINAL_GAPS: readonly GapKind[] = ['cancelled', 'timeout', 'limit', 'entry'];
const SILENCE = new Error('The server did not answer its greeting.');

export type EraReadings = Readonly<Record<Era, EraReading>>;

/** Reads a server as a client of each era would meet it. */
export class EraReader {
  private readonly sessions: ListingSession[] = [];

  constructor(
    private readonly target: Target,
    private readonly options: SessionOptions & { readonly client: ClientInfo },
  ) {}

  async read(): Promise<EraReadings> {
    try {
      return await (this.target.transport === 'stdio' ? this.readProcess() : this.readRemote());
    } finally {
      for (const session of this.sessions) session.close();
    }
  }

  private open(): ListingSession {
    const session = new ListingSession(this.target, this.options);
    this.sessions.push(session);
    return session;
  }

  private greet(session: ListingSession, era: Era): Promise<Greeting | Error> {
    return greet(session, era, this.options.client);
  }

  private async readRemote(): Promise<EraReadings> {
    const sessions = { legacy: this.open(), modern: this.open() };
    const initialized = this.greet(sessions.legacy, 'legacy');
    const discovered = this.greet(sessions.modern, 'modern');
    const patience = patienceAfter([initialized], PATIENCE_MS.remote);
    const [legacy, modern] = await Promise.all([
      initialized.then((greeting) => readEra(sessions.legacy, greeting)),
      this.readModern(sessions.modern, discovered, patience).then(({ reading }) => reading),
    ]);
    return { legacy, modern };
  }

  /**
   * A start is slow, and two at once may fight over a port or a file. So one process gets both greetings, the modern one
   * first as from a real client, and another is started only for an era that this one cannot vouch for.
   */
  private async readProcess(): Promise<EraReadings> {
    const shared = this.open();
    const discovered = this.greet(shared, 'modern');
    const initialized = this.greet(shared, 'legacy');
    const patience = patienceAfter([discovered, initialized], PATIENCE_MS.stdio);
    const legacyGreeting = Promise.race([initialized, patience]);
    const instead = await this.insteadOfStuck(legacyGreeting);
    if (instead) return { legacy: instead, modern: await readEra(shared, SILENCE) };

    const legacy = await readEra(shared, await legacyGreeting);
    const { greeting: modernGreeting, reading: modern } = await this.readModern(shared, discovered, patience);
    if (modernGreeting instanceof Error) {
      // The modern greeting may be what made it crash or refuse.
      const isUpset = legacy.outcome !== 'spoken' || (shared.hasBrokenOff && legacy.listing.gaps.length > 0);
      if (!isUpset) return { legacy, modern };
      return { legacy: await this.again('legacy', legacy), modern: { ...modern, outcome: 'refused' } };
    }
    // A process may keep to one era, and answer requests of the other in that. Only the form of its results tells.
    const isLegacy = legacy.form === 'legacy' && valueAt(modernGreeting.result, ['resultType']) !== undefined;
    const isModern = legacy.outcome !== 'spoken' || (isLegacy && modern.form === 'modern');
    const isWhole = ({ listing }: EraReading): boolean => listing.gaps.length === 0;
    return {
      legacy: isLegacy && isWhole(legacy) ? legacy : await this.again('legacy', legacy),
      modern: isModern && isWhole(modern) ? modern : await this.again('modern', modern),
    };
  }

  /** A greeting that is late or fails is given up only if a list does not show that the server speaks this era. */
  private async readModern(
    session: ListingSession,
    discovered: Promise<Greeting | Error>,
    patience: Promise<Error>,
  ): Promise<{ readonly greeting: Greeting | Error; readonly reading: EraReading }> {
    const first = await Promise.race([discovered, patience]);
    const reading = await readEra(session, first);
    if (reading.outcome !== 'unclear' || reading.challenge) return { greeting: first, reading };
    const overdue = delay(PROBE_MS, false, { ref: false });
    if (!(await Promise.race([listsInModernForm(session, this.options.client), overdue])))
      return { greeting: first, reading };
    const greeting = await (first === SILENCE ? discovered : this.greet(session, 'modern'));
    const second = await readEra(session, greeting);
    return { greeting, reading: second.outcome === 'spoken' ? second : { ...second, outcome: 'failed' } };
  }

  /** An unknown first message leaves some servers alive but deaf. That looks like a slow start, so the two race. */
  private async insteadOfStuck(greeting: Promise<unknown>): Promise<EraReading | undefined> {
    const answered = greeting.then(() => undefined);
    const overdue = delay(Math.min((this.options.timeoutSeconds * 1000) / 3, LONGEST_TIMER_MS), true, { ref: false });
    if (!(await Promise.race([answered, overdue]))) return undefined;
    const second = this.open();
    const secondGreeting = await Promise.race([answered, this.greet(second, 'legacy')]);
    if (secondGreeting && !(secondGreeting instanceof Error)) return readEra(second, secondGreeting);
    second.close();
    return undefined;
  }

  /** Reads one era from a process that has heard nothing else, once those before it have gone. */
  private async again(era: Era, first: EraReading): Promise<EraReading> {
    if (first.listing.gaps.some(({ kind }) => FINAL_GAPS.includes(kind))) return first;
    for (const session of this.sessions) session.close();
    await Promise.all(this.sessions.map(({ gone }) => gone));
    const session = this.open();
    const second = await readEra(session, await this.greet(session, era));
    if (second.outcome === 'spoken' || first.outcome !== 'spoken') return second;
    // It spoke this era a moment ago.
    return { ...first, listing: { ...first.listing, complete: [], gaps: second.listing.gaps } };
  }
}

/** Settles a while after the first of `greetings` was taken up, and never if none is. */
function patienceAfter(
  greetings: readonly Promise<Greeting | Error>[],
  { afterAnswer, afterStart }: (typeof PATIENCE_MS)['stdio'],
): Promise<Error> {
  const started = performance.now();
  return new Promise((resolve) => {
    for (const pending of greetings) {
      void pending.then((greeting) => {
        if (greeting instanceof Error) return;
        setTimeout(() => resolve(SILENCE), Math.max(afterAnswer, started + afterStart - greeting.time)).unref();
      });
    }
  });
}
