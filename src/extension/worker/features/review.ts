import { randomUUID } from 'node:crypto';
import type { ServerAudit } from '../../../core/audit/audit';
import { pastAsChange, withRecord } from '../../../core/audit/recorded';
import { labelText } from '../../../core/encode/label';
import { plainName } from '../../../core/encode/plain';
import { describeItem } from '../../../core/findings/describe';
import type { Item } from '../../../core/listing/item';
import { NO_MASK } from '../../../core/listing/mask';
import { counted } from '../../../core/phrases';
import { reviewPage, type ReviewPage } from '../../../core/report/review-page';
import { kindOfChange } from '../../../core/report/review-words';
import { approve } from '../../../core/trust/approve';
import type { PendingChange } from '../../../core/trust/change-finding';
import { isQuietRelease } from '../../../core/trust/release-change';
import { approveChanges, now } from '../../../host/trust/actions';
import type { DocumentId } from '../../protocol';
import { notice, pageId, regionIn } from '../pages';
import type { Invocation, Lens, Services } from '../services';
import { teamApproved } from '../view/server-traits';
import { SAMPLE_ID } from '../workspace/workspace';

const ENDED = notice('This review has ended. Run "Toolvet: Review Changes" to see what is pending.');

/** The changes as they were when the diff opened. A later scan does not alter it, so an approval is of what was read. */
interface Review extends ReviewPage {
  readonly key: string;
  readonly page: DocumentId;
  readonly servers: readonly ServerAudit[];
  readonly undecided: Set<PendingChange>;
}

/** Only for changes that a person was shown and agreed to. */
export async function approveShown(
  services: Services,
  server: ServerAudit,
  changes: readonly PendingChange[],
): Promise<void> {
  const { workspace, editor } = services;
  const sample = server.id === SAMPLE_ID ? workspace.others.get(SAMPLE_ID) : undefined;
  const approved = sample?.record && approve(sample.record, changes, NO_MASK, now());
  if (sample && typeof approved === 'object') workspace.others.set(SAMPLE_ID, withRecord(sample, approved));
  await approveChanges(server, changes).finally(() => workspace.refresh());
  for (const change of changes)
    void editor.log(
      'info',
      `${plainName(server.name)}: approved ${plainName(describeItem(change.item))}, ${kindOfChange(change)}.`,
    );
  await editor.runCommand('setContext', 'toolvet.hasApproved', true);
  // A release is approved on its code, and only then listed.
  if (server.entry && changes.some(({ item }) => item.kind === 'release'))
    void services.run('toolvet.rescanServer', server.id);
}

/** The diff editor on pending changes. There is one review at a time, and approval starts only from it. */
class Reviews {
  private current?: Review;

  constructor(private readonly services: Services) {}

  withKey(key: string): Review | undefined {
    return this.current?.key === key ? this.current : undefined;
  }

  /** At the summary, or at the change of `item`. */
  async open(servers: readonly ServerAudit[], { isPast, item }: { isPast?: true; item?: Item }): Promise<void> {
    const key = randomUUID();
    const subject = servers.length === 1 ? (servers[0]?.name ?? '') : counted(servers.length, 'server');
    const undecided = new Set(isPast ? [] : servers.flatMap(({ changes }) => changes));
    const page = reviewPage(servers);
    const review = {
      ...page,
      ...(isPast && { decisions: [] }),
      key,
      page: pageId('review', subject, key),
      servers,
      undecided,
    };
    await this.close();
    this.current = review;
    const title = isPast
      ? `Earlier change of ${labelText(subject, 40)}`
      : `Review ${labelText(subject, 40)}: trusted ↔ now`;
    const { offset = 0 } =
      page.decisions.findLast(({ changes }) => changes.some((change) => change.item === item)) ?? {};
    const at = regionIn(page.after, { start: offset, end: offset });
    await this.services.editor.openDiff(pageId('trusted', subject, key), review.page, title, at);
  }

  async start({ ids, item }: Invocation): Promise<void> {
    const { workspace, editor } = this.services;
    const changed = (await workspace.settled()).servers.filter(
      ({ id, changes }) => changes.length > 0 && (ids?.includes(id) ?? true),
    );
    if (changed.length > 0) return this.open(changed, { item });
    const wasTakenBack = workspace.audit.servers.some(
      ({ id, record }) => (ids?.includes(id) ?? true) && record?.history.some(({ outcome }) => outcome === 'gone'),
    );
    void editor.notify(
      'info',
      `No change is waiting for review.${wasTakenBack ? ' One that a server took back is under "Earlier changes" in the Toolvet view.' : ''}`,
    );
  }

  /** Changes that bring findings start unticked. */
  async chooseAndApprove(): Promise<void> {
    const review = this.current;
    if (!review || !(await this.services.editor.isInFront(review.page))) return this.start({});
    const open = review.servers.flatMap(({ name, changes }) =>
      changes.filter((change) => review.undecided.has(change)).map((change) => ({ name, change })),
    );
    const items = open.map(({ name, change }) => ({
      label: labelText(`${name}: ${describeItem(change.item)}`, 200),
      description: kindOfChange(change),
      picked: change.brings.length === 0 && (change.item.kind !== 'release' || isQuietRelease(change)),
    }));
    await this.approve(
      (await this.services.pick(
        open.map(({ change }) => change),
        items,
        { title: 'Changes to approve', many: true },
      )) ?? [],
    );
  }

  async approve(chosen: readonly PendingChange[]): Promise<void> {
    const review = this.current;
    const changes = new Set(chosen.filter((change) => review?.undecided.delete(change)));
    if (!review || changes.size === 0) return;
    try {
      for (const server of review.servers) {
        const own = server.changes.filter((change) => changes.has(change));
        if (own.length > 0) await approveShown(this.services, server, own);
      }
    } catch (error) {
      for (const change of changes) review.undecided.add(change);
      throw error;
    }
    void this.services.editor.flash(`Approved ${counted(changes.size, 'change')}.`);
    if (review.undecided.size === 0 && this.current === review) await this.close();
  }

  lenses(key: string): Lens[] {
    const review = this.withKey(key);
    return (review?.decisions ?? []).flatMap(({ offset, changes }) => {
      const open = changes.filter((change) => review?.undecided.has(change));
      const what = changes.length > 1 ? `these ${counted(open.length, 'change')}` : 'this change';
      const despite = open.some(({ brings }) => brings.length > 0) ? ', despite the new findings' : '';
      const command =
        open.length > 0
          ? this.services.commandOn('approveDecision', `Approve ${what}${despite}`, { changes }, [key, offset])
          : { title: 'Approved', command: '' };
      return review ? { ...command, region: regionIn(review.after, { start: offset, end: offset }) } : [];
    });
  }

  private async close(): Promise<void> {
    const ended = this.current;
    this.current = undefined;
    if (ended) await this.services.editor.close(ended.page);
  }
}

export function registerReview(services: Services): void {
  const reviews = new Reviews(services);
  services.pages.serve('trusted', (key) => reviews.withKey(key)?.before ?? ENDED);
  services.pages.serve('review', (key) => reviews.withKey(key)?.after ?? ENDED);
  services.pageLenses.set('review', (key) => reviews.lenses(key));
  services.command('reviewChanges', (invocation) => reviews.start(invocation));
  services.command('approveChanges', () => reviews.chooseAndApprove());
  services.command('approveDecision', ({ changes = [] }) => reviews.approve(changes));
  services.command('acceptTeamChanges', ({ server }) => server && approveShown(services, server, teamApproved(server)));
  services.command(
    'showPast',
    ({ server, past }) =>
      server && past && reviews.open([{ ...server, changes: [pastAsChange(server, past)] }], { isPast: true }),
  );
}
