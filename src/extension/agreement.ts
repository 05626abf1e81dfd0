import * as vscode from 'vscode';
import type { Digest } from '../core/digest';
import { labelText } from '../core/encode/label';
import { plainText } from '../core/encode/plain';
import { grant } from '../host/consent';

/** Something that needs this user's agreement. */
export interface Request {
  /** Hostile, and never cut in the dialog: a person must see all that they agree to. The first line is its title. */
  readonly lines: readonly string[];
  readonly grant: Digest;
}

export interface Question {
  readonly title: (count: number) => string;
  readonly explanation: string;
  readonly yes: string;
  /** The task goes on even if all of these requests are declined. */
  readonly isOptional?: boolean;
}

/** A system dialog does not scroll, so a longer list takes several. */
const MOST_CHARACTERS = 4000;

function textOf({ lines }: Request): string {
  return lines.map((line) => plainText(line, Infinity)).join('\n');
}

function inDialogs(requests: readonly Request[]): Request[][] {
  const dialogs: Request[][] = [];
  let room = 0;
  for (const request of requests) {
    const { length } = textOf(request);
    if (length > room) {
      dialogs.push([]);
      room = MOST_CHARACTERS;
    }
    dialogs.at(-1)?.push(request);
    room -= length;
  }
  return dialogs;
}

async function choose(requests: readonly Request[], { yes }: Question): Promise<Request[] | undefined> {
  const items = requests.map((request) => {
    const [title = '', ...details] = request.lines;
    return { label: labelText(title, 300), detail: labelText(details.join(' · '), 500), request };
  });
  const options = {
    title: `Toolvet: tick those to ${yes.toLowerCase()}`,
    canPickMany: true,
    ignoreFocusOut: true,
  } as const;
  return (await vscode.window.showQuickPick(items, options))?.map(({ request }) => request);
}

async function ask(requests: readonly Request[], question: Question): Promise<readonly Request[] | undefined> {
  const { title, explanation, yes, isOptional } = question;
  const others = requests.length > 1 ? ['Choose…'] : isOptional ? ['Skip'] : [];
  const detail = [explanation, ...requests.map(textOf)].join('\n\n');
  const answer = await vscode.window.showWarningMessage(
    title(requests.length),
    { modal: true, detail },
    yes,
    ...others,
  );
  if (answer === 'Choose…') return choose(requests, question);
  return answer === undefined ? undefined : answer === yes ? requests : [];
}

/** Shows the requests in a modal dialog, and stores the grants of those that the user agrees to. False on Cancel. */
export async function askAgreement(requests: readonly Request[], question: Question): Promise<boolean> {
  for (const shown of inDialogs(requests)) {
    const agreed = await ask(shown, question);
    if (!agreed) return false;
    await grant(agreed.map((request) => request.grant));
  }
  return true;
}
