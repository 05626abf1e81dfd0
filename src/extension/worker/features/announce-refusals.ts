import type { ServerAudit } from '../../../core/audit/audit';
import { labelText } from '../../../core/encode/label';
import { plainName, plainText } from '../../../core/encode/plain';
import type { ServerId } from '../../../core/findings/finding';
import type { Refusal } from '../../../core/trust/record';
import { isMasking, refusalKey } from '../../../core/trust/refusals';
import { now } from '../../../host/trust/actions';
import type { Services } from '../services';
import { namesInMessage } from '../view/server-traits';
import { reveal } from '../view/tree';

/** An agent retries, and each try is refused. */
const QUIET_MS = 60_000;
const MOST_AT_ONCE = 3;

/** Only what is plainly a name, a path or a host is shown, so that it can add neither a link nor a sentence. */
function plainly(text: string | undefined): string | undefined {
  return text !== undefined && /^[\w~./\\:@+-]{1,120}$/.test(text) ? `"${text}"` : undefined;
}

function reasonOfRefusal({ rule, subject, allowable }: Refusal): string {
  if (rule === 'rug-pull') return 'its definition is not the trusted one';
  if (rule === 'unchecked') return 'it could not be checked';
  if (rule === 'not-listed') return 'the server does not list it';
  if (plainly(subject)) return `it uses ${plainly(subject)} (${labelText(rule, 40)})`;
  return `${allowable ? 'its arguments break' : 'it is held back by'} the rule ${labelText(rule, 40)}`;
}

async function warn(services: Services, server: ServerAudit, refusal: Refusal): Promise<void> {
  const { editor } = services;
  const look = refusal.rule === 'rug-pull' ? 'Review Changes' : 'Show';
  const isObserved = refusal.observed;
  const call = `a call to ${plainly(refusal.tool) ?? 'a tool'} of ${namesInMessage([server])}`;
  const message = isMasking(refusal)
    ? `Toolvet ${isObserved ? 'would have masked' : 'masked'} a secret in the result of ${call}.`
    : `Toolvet ${isObserved ? 'would have refused' : 'refused'} ${call}: ${reasonOfRefusal(refusal)}.`;
  const answer = await editor.notify('warning', message, look, ...(refusal.allowable ? ['Allow…'] : []), 'Mute');
  if (answer === 'Review Changes') await services.run('toolvet.reviewChanges', server.id);
  else if (answer === 'Show') await reveal(services, server, refusal);
  else if (answer === 'Allow…')
    await services.run(
      'toolvet.allowCall',
      services.commandOn('allowCall', '', { server, refusal }, refusalKey(refusal)).argument,
    );
  else if (answer) await editor.changeSetting('toolvet.notifyOfRefusals', false);
}

/** Tells of each refusal that happens while this window is open. Earlier ones are in the tree. */
export function announceRefusals(services: Services): void {
  const { workspace, editor } = services;
  const opened = now();
  const logged = new Map<ServerId, string>();
  const warned = new Map<string, number>();
  workspace.onChange(() => {
    for (const server of workspace.audit.servers) {
      const fresh = server.record?.refusals.filter(({ last }) => last > (logged.get(server.id) ?? opened)) ?? [];
      for (const { last, tool, rule, message } of fresh) {
        logged.set(server.id, last);
        void editor.log(
          'warn',
          `${plainName(server.name)}: stopped ${plainName(tool)}. ${plainText(`${message} [${rule}]`)}`,
        );
      }
      const keyOf = (refusal: Refusal): string => server.id + refusalKey(refusal);
      // A question is in front of the user already.
      const due = fresh.filter(
        (refusal) => !refusal.asked && Date.now() - (warned.get(keyOf(refusal)) ?? 0) > QUIET_MS,
      );
      for (const refusal of workspace.window.settings.notifyOfRefusals ? due.slice(-MOST_AT_ONCE) : []) {
        warned.set(keyOf(refusal), Date.now());
        void warn(services, server, refusal);
      }
    }
  });
}
