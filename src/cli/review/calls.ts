import type { ServerAudit } from '../../core/audit/audit';
import { reachOfAllowance } from '../../core/calls/allowance';
import { describeItem } from '../../core/findings/describe';
import type { Item } from '../../core/listing/item';
import type { Refusal } from '../../core/trust/record';
import { openRefusals } from '../../core/trust/refusals';
import { answerRefusal, releaseDefinition, revokeAllowances } from '../../host/trust/actions';
import { headingOf, refusalWords } from './changes';
import { isYes, type Dialogue } from './dialogue';

/** A word that `yes |` does not supply, and that nobody types out of habit. */
const RELEASE = 'release';

async function reviewFlagged(
  server: ServerAudit,
  item: Item,
  rules: readonly string[],
  dialogue: Dialogue,
): Promise<void> {
  dialogue.showFindings(
    server.groups.filter((group) => group.items.includes(item) && group.rules.some((rule) => rules.includes(rule))),
  );
  const question = `The ${describeItem(item)} stays withheld for ${rules.join(', ')}. If that is a false alarm, type "${RELEASE}":`;
  if ((await dialogue.answer(question)) === RELEASE) await releaseDefinition(server, item, rules);
  else dialogue.count.left++;
}

async function reviewRefusal(server: ServerAudit, refusal: Refusal, dialogue: Dialogue): Promise<void> {
  const { rule, tool, subject } = refusal;
  dialogue.say(refusalWords(refusal));
  const answer = await dialogue.answer(
    `Allow ${tool} ${subject === undefined ? `despite ${rule}` : `to use ${subject}`}? [o]nce, [a]lways, [n]o:`,
  );
  if (answer.startsWith('o')) await answerRefusal(server, refusal, 'once');
  else if (answer.startsWith('a') || isYes(answer)) await answerRefusal(server, refusal, 'always');
  else if (answer.startsWith('n')) await answerRefusal(server, refusal, 'no');
}

/** Asks about what a guard holds back for a finding, and about each distinct call that was stopped. */
export async function reviewStopped(server: ServerAudit, dialogue: Dialogue): Promise<void> {
  const { record, withheld } = server;
  const flagged = record?.guard ? [...withheld].filter(([, { change, rules }]) => !change && rules.length > 0) : [];
  const refusals = record ? openRefusals(record) : [];
  if (flagged.length + refusals.length > 0) dialogue.heading(headingOf(server));
  for (const [item, { rules }] of flagged) await reviewFlagged(server, item, rules, dialogue);
  for (const refusal of refusals) await reviewRefusal(server, refusal, dialogue);
}

export async function reviewAllowances(server: ServerAudit, dialogue: Dialogue): Promise<void> {
  const allowances = server.record?.allowances ?? [];
  if (allowances.length > 0) dialogue.heading(headingOf(server));
  for (const allowance of allowances) {
    dialogue.say(`${allowance.tool} is allowed despite ${allowance.rule}: ${reachOfAllowance(allowance)}.`);
    if (await dialogue.agrees('Revoke this?')) await revokeAllowances(server, [allowance]);
  }
}
