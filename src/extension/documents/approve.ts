import * as vscode from 'vscode';
import { labelText } from '../../core/encode/label';
import { plainName } from '../../core/encode/plain';
import { describeItem } from '../../core/findings/describe';
import { counted } from '../../core/phrases';
import type { PendingChange } from '../../core/pins/change-finding';
import { kindOfChange, type ApprovalPoint } from '../../core/report/review-page';
import { idOf, registerCommand, type ServerTarget } from '../commands';
import { rangeIn } from '../ranges';
import type { Toolvet } from '../toolvet';
import { SCHEME } from './pages';
import type { Review } from './review';

async function startReview({ workspace, reviews }: Toolvet, target: ServerTarget): Promise<void> {
  const id = idOf(target);
  const changed = (await workspace.settled()).servers.filter(
    (server) => server.changes.length > 0 && (id === undefined || server.id === id),
  );
  if (changed.length > 0) await reviews.open(changed);
  else void vscode.window.showInformationMessage('No change is waiting for review.');
}

function lensFor(review: Review, decision: ApprovalPoint): vscode.CodeLens {
  const open = decision.changes.filter((change) => review.undecided.has(change));
  const what = decision.changes.length > 1 ? `this server’s ${counted(open.length, 'change')}` : 'this change';
  const despite = open.some(({ brings }) => brings.length > 0) ? ', despite the new findings' : '';
  return new vscode.CodeLens(
    rangeIn(review.after, { start: decision.offset, end: decision.offset }),
    open.length > 0
      ? { title: `Approve ${what}${despite}`, command: 'toolvet.approveDecision', arguments: [decision] }
      : { title: 'Approved', command: '' },
  );
}

/** Changes that bring findings start unticked. */
async function choose({ servers, undecided }: Review): Promise<PendingChange[] | undefined> {
  const items = servers.flatMap(({ name, changes }) =>
    changes
      .filter((change) => undecided.has(change))
      .map((change) => ({
        label: labelText(`${name}: ${describeItem(change.item)}`, 200),
        description: kindOfChange(change),
        picked: change.brings.length === 0,
        change,
      })),
  );
  return (await vscode.window.showQuickPick(items, { title: 'Changes to approve', canPickMany: true }))?.map(
    ({ change }) => change,
  );
}

/** Approval starts only from the open review. Its commands take no data that a link or an agent could make up. */
export function registerApproval(toolvet: Toolvet): void {
  const { workspace, reviews, context, log } = toolvet;
  const decided = new vscode.EventEmitter<void>();
  const approve = async (review: Review, chosen: readonly PendingChange[]): Promise<void> => {
    const changes = chosen.filter((change) => review.undecided.has(change));
    if (changes.length === 0) return;
    await workspace.approve(changes);
    for (const change of changes) {
      review.undecided.delete(change);
      const name = plainName(workspace.server(change.server)?.name ?? '');
      log.info(`${name}: approved ${plainName(describeItem(change.item))}, ${kindOfChange(change)}.`);
    }
    decided.fire();
    vscode.window.setStatusBarMessage(`Approved ${counted(changes.length, 'change')}.`, 5000);
    if (review.undecided.size === 0 && reviews.current === review) await reviews.close();
  };

  registerCommand(toolvet, 'reviewChanges', (target: ServerTarget) => startReview(toolvet, target));
  registerCommand(toolvet, 'approveChanges', async () => {
    const review = reviews.inView();
    await (review ? approve(review, (await choose(review)) ?? []) : startReview(toolvet, undefined));
  });
  registerCommand(toolvet, 'approveDecision', async (decision: ApprovalPoint) => {
    if (reviews.current?.decisions.includes(decision)) await approve(reviews.current, decision.changes);
  });
  const lenses = vscode.languages.registerCodeLensProvider(
    { scheme: SCHEME },
    {
      onDidChangeCodeLenses: decided.event,
      provideCodeLenses({ uri }): vscode.CodeLens[] | undefined {
        const review = uri.authority === 'review' ? reviews.withKey(uri.query) : undefined;
        return review?.decisions.map((decision) => lensFor(review, decision));
      },
    },
  );
  context.subscriptions.push(decided, lenses);
}
