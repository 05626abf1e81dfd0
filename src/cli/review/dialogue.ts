import { createInterface, type Interface } from 'node:readline';
import { findingGroupsOf, type FindingGroup } from '../../core/catalogue/passages';
import { terminalText } from '../../core/encode/terminal';
import { describeItem } from '../../core/findings/describe';
import type { Item } from '../../core/listing/item';
import { reviewOf } from '../../core/report/review';
import { paint } from '../../core/report/terminal';
import { groupsText } from '../../core/report/text-finding';
import { diffsText, summaryText } from '../../core/report/text-review';
import type { PendingChange } from '../../core/trust/change-finding';
import { ask, isInteractive, terminalOf } from '../terminal';

/** Shows things and asks about them. Answers may be piped in, one a line; the end of input answers nothing. */
export class Dialogue {
  /** How much was shown, and how much of that still waits for a decision. */
  readonly count = { shown: 0, left: 0 };
  private readonly terminal = terminalOf(process.stdout);
  private lastHeading = '';
  private piped: { readonly reader: Interface; readonly lines: AsyncIterator<string, undefined> } | undefined;

  /** One that stands already is not repeated. */
  heading(hostile: string): void {
    if (hostile === this.lastHeading) return;
    this.lastHeading = hostile;
    this.count.shown++;
    process.stdout.write(`\n${paint({ text: terminalText(hostile), style: 'bold' }, this.terminal)}\n`);
  }

  say(hostile: string): void {
    process.stdout.write(`  ${terminalText(hostile, Infinity)}\n`);
  }

  showFindings(groups: readonly FindingGroup[]): void {
    process.stdout.write(groupsText(groups, this.terminal));
  }

  /** The summary, whatever suspicious the changes bring, and their diffs. `listed` is all that the server offers. */
  showChanges(changes: readonly PendingChange[], listed?: readonly Item[]): void {
    const review = reviewOf(changes, listed);
    process.stdout.write(summaryText(review, this.terminal));
    this.showFindings(findingGroupsOf(changes.flatMap(({ brings }) => brings)));
    process.stdout.write(diffsText(review, this.terminal));
  }

  /** In lower case, and empty at the end of input. */
  async answer(question: string): Promise<string> {
    const prompt = `  ${terminalText(question)} `;
    if (isInteractive()) return (await ask(prompt)).trim().toLowerCase();
    if (!this.piped) {
      const reader = createInterface({ input: process.stdin, crlfDelay: Infinity });
      this.piped = { reader, lines: reader[Symbol.asyncIterator]() };
    }
    process.stdout.write(prompt);
    const { value = '' } = await this.piped.lines.next();
    process.stdout.write(`${terminalText(value)}\n`);
    return value.trim().toLowerCase();
  }

  async agrees(question: string): Promise<boolean> {
    return isYes(await this.answer(`${question} [y/N]`));
  }

  /** Asks about one change, or about many at once and then, if wanted, about each. Returns those that were approved. */
  async choose(changes: readonly PendingChange[]): Promise<readonly PendingChange[]> {
    const chosen: PendingChange[] = [];
    const answer =
      changes.length > 1
        ? await this.answer(
            `Approve these ${changes.length} changes${changes.every(({ teamApproved }) => teamApproved) ? ', as the team has' : ''}? [y]es, [N]o, or [e]ach in turn:`,
          )
        : 'e';
    for (const change of changes) {
      if (
        answer.startsWith('e')
          ? await this.agrees(`Approve the change to ${describeItem(change.item)}?`)
          : isYes(answer)
      )
        chosen.push(change);
    }
    this.count.left += changes.length - chosen.length;
    return chosen;
  }

  close(): void {
    this.piped?.reader.close();
  }
}

export function isYes(answer: string): boolean {
  return answer === 'y' || answer === 'yes';
}
