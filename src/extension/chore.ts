import type * as vscode from 'vscode';
import { plainText } from '../core/encode/plain';
import { messageOf } from '../core/errors';

/** Background work that never overlaps itself. Requests that arrive while it runs share its next run. */
export class Chore {
  private latest = Promise.resolve();
  private isQueued = false;

  constructor(
    private readonly log: vscode.LogOutputChannel,
    private readonly work: () => Promise<void>,
  ) {}

  /** Never rejects. */
  run(): Promise<void> {
    if (this.isQueued) return this.latest;
    this.isQueued = true;
    return (this.latest = this.latest.then(async () => {
      this.isQueued = false;
      await this.work().catch((error: unknown) => this.log.error(plainText(messageOf(error))));
    }));
  }
}
