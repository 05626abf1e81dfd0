import { labelText } from '../../../core/encode/label';
import { plainText } from '../../../core/encode/plain';
import { Agreement, agreeTo } from '../../../host/consent';
import type { Services } from '../services';

/** Something that needs this user's agreement. */
export interface AgreementRequest {
  /** Hostile, and never cut in the dialog: a person must see all that they agree to. The first line is its title. */
  readonly lines: readonly string[];
  readonly agreement: Agreement;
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

function textOf({ lines }: AgreementRequest): string {
  return lines.map((line) => plainText(line, Infinity)).join('\n');
}

function inDialogs(requests: readonly AgreementRequest[]): AgreementRequest[][] {
  const dialogs: AgreementRequest[][] = [];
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

async function ask(
  services: Services,
  requests: readonly AgreementRequest[],
  question: Question,
): Promise<readonly AgreementRequest[] | undefined> {
  const { title, explanation, yes, isOptional } = question;
  const others = requests.length > 1 ? ['Choose…'] : isOptional ? ['Skip'] : [];
  const answer = await services.editor.confirm(
    title(requests.length),
    [explanation, ...requests.map(textOf)].join('\n\n'),
    yes,
    ...others,
  );
  if (answer !== 'Choose…') return answer === undefined ? undefined : answer === yes ? requests : [];
  const items = requests.map(({ lines: [first = '', ...details] }) => ({
    label: labelText(first, 300),
    detail: labelText(details.join(' · '), 500),
  }));
  return services.pick(requests, items, { title: `Toolvet: tick those to ${yes.toLowerCase()}`, many: true });
}

/** Shows the requests in a modal dialog, and stores the grants of those that the user agrees to. False on Cancel. */
export async function askAgreement(
  services: Services,
  requests: readonly AgreementRequest[],
  question: Question,
): Promise<boolean> {
  for (const shown of inDialogs(requests)) {
    const agreed = await ask(services, shown, question);
    if (!agreed) return false;
    await agreeTo(agreed.map(({ agreement }) => agreement));
  }
  return true;
}
