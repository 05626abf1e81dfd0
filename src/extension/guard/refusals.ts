import * as vscode from 'vscode';
import { labelText } from '../../core/encode/label';
import { plainName, plainText } from '../../core/encode/plain';
import { messageOf } from '../../core/errors';
import { allowInGuard, openRefusals } from '../../guard/store/decisions';
import type { GuardRecord, Refusal } from '../../guard/store/record';
import { subjectOf } from '../announce';
import type { Toolvet } from '../toolvet';
import type { Guarded, Guards } from './guards';

/** An agent retries, and each try is refused. */
const QUIET_MS = 60_000;
const MOST_AT_ONCE = 3;

const isPlain = (name: string): boolean => /^[\w./-]{1,64}$/.test(name);

function reasonOf({ rule, allowable }: Refusal): string {
  if (allowable) return `its arguments break the rule ${labelText(rule, 40)}`;
  if (rule === 'rug-pull') return 'its definition is not the trusted one';
  if (rule === 'unchecked') return 'it could not be checked';
  return rule === 'not-listed'
    ? 'the server does not list it'
    : `its definition has a finding (${labelText(rule, 40)})`;
}

async function warn({ tree, log }: Toolvet, server: Guarded, record: GuardRecord, refusal: Refusal): Promise<void> {
  const { rule, tool } = refusal;
  const buttons = new Map<string, () => Thenable<unknown>>();
  if (rule === 'rug-pull')
    buttons.set('Review Changes', () => vscode.commands.executeCommand('toolvet.reviewChanges', server.id));
  else buttons.set('Show', () => tree.show());
  if (openRefusals(record).includes(refusal))
    buttons.set('Allow This Rule for This Tool', () => allowInGuard(record.identity, [{ rule, tool }]));
  buttons.set('Mute', () =>
    vscode.workspace.getConfiguration('toolvet').update('notifyOfRefusals', false, vscode.ConfigurationTarget.Global),
  );

  const call = `a call to ${isPlain(tool) ? `"${tool}"` : 'a tool'} of ${subjectOf([server])}`;
  const message = `The guard ${record.observing ? 'would have refused' : 'refused'} ${call}: ${reasonOf(refusal)}.`;
  try {
    await buttons.get((await vscode.window.showWarningMessage(message, ...buttons.keys())) ?? '')?.();
  } catch (error) {
    log.error(plainText(messageOf(error)));
    void vscode.window.showErrorMessage(labelText(messageOf(error), 500));
  }
}

/** Tells of each refusal that happens while this window is open. Earlier ones are in the tree. */
export function announceRefusals(toolvet: Toolvet, guards: Guards): void {
  const { context, log } = toolvet;
  const opened = new Date().toISOString();
  const logged = new Map<string, string>();
  const warned = new Map<string, number>();
  const listener = guards.onDidRead(({ server, record }) => {
    const fresh = record.refusals.filter(({ time }) => time > (logged.get(server.id) ?? opened));
    for (const { time, tool, rule, message } of fresh) {
      logged.set(server.id, time);
      log.warn(
        `${plainName(server.name)}: ${record.observing ? 'would have refused' : 'refused'} ${plainName(tool)}. ${plainText(`${message} [${rule}]`)}`,
      );
    }
    if (!vscode.workspace.getConfiguration('toolvet').get('notifyOfRefusals', true)) return;
    const latest = new Map(fresh.map((refusal) => [JSON.stringify([server.id, refusal.rule, refusal.tool]), refusal]));
    const due = [...latest].filter(([key]) => Date.now() - (warned.get(key) ?? 0) > QUIET_MS);
    for (const [key, refusal] of due.slice(-MOST_AT_ONCE)) {
      warned.set(key, Date.now());
      void warn(toolvet, server, record, refusal);
    }
  });
  context.subscriptions.push(listener);
}
