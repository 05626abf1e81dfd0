import * as vscode from 'vscode';
import { unwrapEdits, wrapEdits, type Rewrite } from '../../core/config/edits/guard-wrapping';
import type { ConfigFile, ServerEntry } from '../../core/config/entry';
import { labelText } from '../../core/encode/label';
import { plainName } from '../../core/encode/plain';
import { counted } from '../../core/phrases';
import { NO_PINS, type ServerPins } from '../../core/pins/pins';
import { approveInGuard, seedGuard } from '../../guard/store/decisions';
import { subjectOf } from '../announce';
import { rescan } from '../scan/rescan';
import type { Toolvet } from '../toolvet';
import type { Watch } from '../watch/watch';
import { guardIdFor, identityOf } from './identity';
import { readyLauncher } from './launcher';
import { applyPlan, planRewrite, type Plan, type Refused } from './rewrite';
import { askAboutTeammates, recommend } from './teammates';

/** The guard then pins nothing by itself, and withholds each tool until it is approved. */
const NO_TOOLS: ServerPins = { kinds: ['tool'], items: [] };

async function wrap(config: ConfigFile, entry: ServerEntry): Promise<Rewrite> {
  if (!(await identityOf(entry).catch(() => undefined))) {
    const reason = 'Its "cwd" depends on an input, a setting or a command, so Toolvet cannot find the guard’s pins.';
    return { reason, instead: 'Write it with ${workspaceFolder} or ${userHome}.' };
  }
  return wrapEdits(config, entry, {
    id: guardIdFor(entry),
    platform: process.platform,
  });
}

/** Hands over the editor's pins before the guard first runs, so that a change which is pending here is withheld there. */
async function seed({ workspace }: Toolvet, watch: Watch, entry: ServerEntry): Promise<void> {
  const identity = await identityOf(entry);
  const { pins = NO_PINS } = await workspace.recordOf(entry.id);
  const trusted = watch.trustedPins(pins);
  await seedGuard(identity, trusted);
  // A guard that was here before has missed what was approved since.
  await approveInGuard(
    identity,
    trusted.items.filter(({ approved }) => approved).map((pin) => ({ is: 'changed', item: pin, before: pin })),
  );
  if (watch.hasUnattributedChanges) await seedGuard(identity, NO_TOOLS);
}

function explain(refused: readonly Refused[], failure: string): void {
  const [first] = refused;
  if (!first) return;
  const why = ({ reason, instead }: Refused): string => `${reason} ${instead}`;
  const message = `${failure} ${subjectOf(refused.map(({ entry }) => entry))}.`;
  if (refused.length === 1) return void vscode.window.showWarningMessage(`${message} ${labelText(why(first), 500)}`);
  const detail = refused.slice(0, 12).map((each) => `${plainName(each.entry.name)}: ${why(each)}`);
  const rest = refused.length > detail.length ? [`And ${counted(refused.length - detail.length, 'other')}.`] : [];
  void vscode.window
    .showWarningMessage(message, 'Show Why')
    .then(
      (answer) =>
        answer &&
        vscode.window.showInformationMessage(message, { modal: true, detail: [...detail, ...rest].join('\n\n') }),
    );
}

async function applyAndTell({ workspace }: Toolvet, plan: Plan, done: string): Promise<void> {
  const unsaved = await applyPlan(plan);
  await workspace.reread();
  if (unsaved.length === 0) void vscode.window.showInformationMessage(done);
  else
    void vscode.window.showWarningMessage(`The edit takes effect when you save ${labelText(unsaved.join(', '), 300)}.`);
}

export async function protect(toolvet: Toolvet, watch: Watch, chosen: readonly ServerEntry[]): Promise<void> {
  const { workspace, context } = toolvet;
  const plan = await planRewrite(chosen, (config, entry) => wrap(config, entry));
  explain(plan.refused, 'Toolvet cannot protect');
  if (plan.entries.length === 0) return;
  const recommendations = await askAboutTeammates(plan, context.extension.id);
  if (!recommendations) return;
  await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Checking the guard' }, () =>
    readyLauncher(context),
  );

  const isUnlisted = ({ id }: ServerEntry): boolean => !workspace.server(id)?.pins?.kinds.includes('tool');
  if (watch.hasUnattributedChanges && plan.entries.some(isUnlisted)) {
    // Only a listing tells whether the change that VS Code holds is this server's.
    await rescan(
      toolvet,
      plan.entries.filter(isUnlisted).map(({ id }) => id),
    );
    await watch.settled();
  }
  for (const entry of plan.entries) await seed(toolvet, watch, entry);
  const maySignIn = plan.entries.some(
    (entry) =>
      entry.launch.transport !== 'stdio' && Object.keys(entry.launch.headers).length === 0 && isUnlisted(entry),
  );
  const caveat = maySignIn
    ? ' If a remote one then asks for a sign-in, use Remove Guard: the guard cannot sign in.'
    : '';
  await applyAndTell(
    toolvet,
    plan,
    `${subjectOf(plan.entries)} will run through the guard from the next start.${caveat}`,
  );
  for (const file of recommendations) await recommend(file, context.extension.id);
}

export async function removeGuards(toolvet: Toolvet, chosen: readonly ServerEntry[]): Promise<void> {
  const plan = await planRewrite(chosen, unwrapEdits);
  explain(plan.refused, 'Toolvet cannot remove the guard of');
  if (plan.entries.length > 0)
    await applyAndTell(toolvet, plan, `${subjectOf(plan.entries)} will run without the guard from the next start.`);
}
