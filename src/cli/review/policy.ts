import path from 'node:path';
import { agreeTo, exceptionAgreement } from '../../host/consent';
import { loadAcceptedPolicy, POLICY_NAME } from '../../host/team';
import type { Dialogue } from './dialogue';

/** Whatever a repository's policy loosens counts for guards and the editor only once this user accepts it. */
export async function reviewPolicy(folder: string, dialogue: Dialogue): Promise<void> {
  const file = path.join(folder, POLICY_NAME);
  const { unaccepted } = loadAcceptedPolicy(folder);
  if (unaccepted.length > 0) dialogue.heading(`${file} loosens Toolvet's defaults`);
  for (const exception of unaccepted) {
    dialogue.say(exception.description);
    if (await dialogue.agrees('Accept this?')) await agreeTo([exceptionAgreement(file, exception)]);
    else dialogue.count.left++;
  }
}
