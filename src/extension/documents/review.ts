import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { labelText } from '../../core/encode/label';
import { counted } from '../../core/phrases';
import type { PendingChange } from '../../core/pins/change-finding';
import { reviewPage, type ReviewPage } from '../../core/report/review-page';
import { closePage, notice, pageUri, tabsOf, type Pages } from './pages';

const ENDED = notice('This review has ended. Run "Toolvet: Review Changes" to see what is pending.');

/** The changes as they were when the diff opened. A later scan does not alter it, so an approval is of what was read. */
export interface Review extends ReviewPage {
  readonly uri: vscode.Uri;
  readonly servers: readonly ServerAudit[];
  readonly undecided: Set<PendingChange>;
}

/** The diff editor on pending changes. There is one review at a time. */
export class Reviews {
  current?: Review;

  constructor(pages: Pages) {
    pages.serve('trusted', (key) => this.withKey(key)?.before ?? ENDED);
    pages.serve('review', (key) => this.withKey(key)?.after ?? ENDED);
  }

  withKey(key: string): Review | undefined {
    return this.current?.uri.query === key ? this.current : undefined;
  }

  async open(servers: readonly ServerAudit[]): Promise<void> {
    const key = randomUUID();
    const subject = servers.length === 1 ? (servers[0]?.name ?? '') : counted(servers.length, 'server');
    const undecided = new Set(servers.flatMap(({ changes }) => changes));
    const review = { ...reviewPage(servers), uri: pageUri('review', subject, key), servers, undecided };
    await this.close();
    this.current = review;
    const title = `Review ${labelText(subject, 40)}: trusted ↔ now`;
    await vscode.commands.executeCommand('vscode.diff', pageUri('trusted', subject, key), review.uri, title, {
      preview: false,
    });
  }

  async close(): Promise<void> {
    const ended = this.current;
    this.current = undefined;
    if (ended) await closePage(ended.uri);
  }

  /** The review, if it is what the user is looking at. */
  inView(): Review | undefined {
    return this.current && tabsOf(this.current.uri).some((tab) => tab.isActive) ? this.current : undefined;
  }
}
