import { valueAt, type Json, type JsonObject } from '../../core/json';
import { LISTS, type ListedKind } from '../../core/listing/item';
import { capabilityOf } from '../../host/listing/read';
import { isSubscription, META, statelessRevisionOf } from '../../host/wire/rpc';
import { listAskedBy } from '../screen/reply';

/** Tells the client that a list has changed, in the way of the revision that it speaks. */
export class Announcer {
  private readonly listed = new Set<ListedKind>();

  noteAnswered(request: JsonObject): void {
    const list = listAskedBy(request);
    if (list && statelessRevisionOf(request) === undefined) this.listed.add(list.kind);
  }

  hasListed(kind: ListedKind): boolean {
    return this.listed.has(kind);
  }

  /** `open` are the client's unanswered requests. From 2026-07-28 on, it hears only on those that subscribe. */
  notificationsOf(kind: ListedKind, open: readonly JsonObject[]): JsonObject[] {
    const list = LISTS.find((candidate) => candidate.kind === kind);
    if (!list) return [];
    const notification = { jsonrpc: '2.0', method: `notifications/${capabilityOf(list)}/list_changed` };
    const wants = (request: JsonObject): Json | undefined =>
      isSubscription(request) && valueAt(request, ['params', 'notifications', `${capabilityOf(list)}ListChanged`]);
    const subscribed = open
      .filter(wants)
      .map(({ id = null }) => ({ ...notification, params: { _meta: { [META.subscriptionId]: id } } }));
    return this.listed.has(kind) ? [notification, ...subscribed] : subscribed;
  }
}
