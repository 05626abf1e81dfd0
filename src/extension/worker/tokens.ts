import { randomUUID } from 'node:crypto';
import type { Gap, ServerAudit } from '../../core/audit/audit';
import type { Allowance } from '../../core/calls/allowance';
import type { FindingGroup } from '../../core/catalogue/passages';
import type { Fix } from '../../core/config/edits/move-secret';
import { digestOf } from '../../core/digest';
import type { Json } from '../../core/json';
import type { Item } from '../../core/listing/item';
import type { IgnoredGroup } from '../../core/policy/ignore';
import type { PendingChange } from '../../core/trust/change-finding';
import type { PastChange, Refusal } from '../../core/trust/record';

const MOST_TOKENS = 20_000;

/** What a row, a lens or a quick fix stands for. */
export interface CommandTarget {
  readonly server?: ServerAudit;
  readonly item?: Item;
  readonly group?: FindingGroup;
  readonly ignored?: IgnoredGroup;
  /** The findings that a chat answer was about, by the id of their server. */
  readonly passages?: ReadonlyMap<string, ReadonlySet<string>>;
  readonly gap?: Gap;
  /** The input that a quick fix declares, with its answer. */
  readonly input?: Fix['input'];
  readonly past?: PastChange;
  readonly refusal?: Refusal;
  readonly allowances?: readonly Allowance[];
  /** Those that a lens of the open review approves. */
  readonly changes?: readonly PendingChange[];
  /** The key of the page whose lens it is. */
  readonly page?: string;
}

/** A command gets a token in the place of its target. No link or agent can make one up, and so none can decide anything. */
export class Tokens<Value> {
  private readonly salt = randomUUID();
  private readonly values = new Map<string, Value>();

  /** The same `name` gives the same token, so that a refresh keeps a row expanded. */
  issue(name: Json, value: Value): string {
    const token = digestOf([this.salt, name]).slice(-32);
    this.values.delete(token);
    if (this.values.set(token, value).size > MOST_TOKENS) this.values.delete(this.values.keys().next().value ?? '');
    return token;
  }

  get(token: string | undefined): Value | undefined {
    return this.values.get(token ?? '');
  }
}
