import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { SessionMemory, type Lesson } from '../../core/calls/session/memory';
import { messageOf } from '../../core/errors';
import { valueAt, type JsonObject } from '../../core/json';
import { isAnotherJudging, markJudging, unmarkJudging } from '../../host/calls/open-verdicts';
import { SessionStore } from '../../host/calls/session-store';
import { clientKey } from '../../host/process/client';

const POLL_MS = 10;
const MOST_KEPT = 4;

/** What one conversation has read, through this guard and all others. If the disk fails, through this one alone. */
export class Session {
  private readonly store: SessionStore;
  private unshared: SessionMemory | undefined;
  private openVerdicts = 0;

  constructor(
    id: string,
    private readonly warn: (text: string) => void,
  ) {
    this.store = new SessionStore(id);
  }

  get memory(): SessionMemory {
    return this.shared(() => this.store.memory) ?? this.alone();
  }

  get isJudging(): boolean {
    return this.openVerdicts > 0;
  }

  learn(lesson: Lesson | undefined): void {
    if (!lesson) return;
    this.shared(() => this.store.learn(lesson));
    this.unshared?.add(lesson);
  }

  /** A result goes on unjudged. Its verdict must be given to `closeVerdict`. */
  openVerdict(): void {
    if (this.openVerdicts++ === 0) this.shared(() => this.store.memory && markJudging(this.store.folder));
  }

  closeVerdict(lesson: Lesson | undefined): void {
    this.learn(lesson);
    if (--this.openVerdicts === 0) this.shared(() => unmarkJudging(this.store.folder));
  }

  /** Settles once the other guards have their verdicts, or after `seconds`. Undefined if none is open. */
  verdictsOfOthers(seconds: number): Promise<void> | undefined {
    const isOpen = (): boolean => this.shared(() => isAnotherJudging(this.store.folder)) ?? false;
    const wait = async (deadline: number): Promise<void> => {
      do await delay(POLL_MS);
      while (isOpen() && performance.now() < deadline);
    };
    return isOpen() ? wait(performance.now() + 1000 * seconds) : undefined;
  }

  private alone(): SessionMemory {
    return (this.unshared ??= new SessionMemory(randomBytes(8).toString('hex')));
  }

  private shared<Value>(use: () => Value): Value | undefined {
    try {
      return this.unshared ? undefined : use();
    } catch (error) {
      this.warn(`What other servers return is not known from here on. ${messageOf(error)}`);
      // What was read so far is lost with the store, and may have been anything.
      this.alone().add({ untrusted: true });
      return undefined;
    }
  }
}

/** VS Code names the conversation of each call, as it does to the hook. Otherwise all that one client does is one session. */
export class Sessions {
  private readonly kept = new Map<string, Session>();
  private readonly client: string;

  constructor(
    folder: string,
    private readonly warn: (text: string) => void,
  ) {
    this.client = clientKey(folder);
  }

  of(request: JsonObject): Session {
    const named = valueAt(request, ['params', '_meta', 'vscode.conversationId']);
    const id = typeof named === 'string' ? named : this.client;
    let session = this.kept.get(id);
    if (!session) {
      for (const [oldId, old] of this.kept) if (this.kept.size >= MOST_KEPT && !old.isJudging) this.kept.delete(oldId);
      this.kept.set(id, (session = new Session(id, this.warn)));
    }
    return session;
  }
}
