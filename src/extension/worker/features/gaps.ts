import path from 'node:path';
import { existsSync } from 'node:fs';
import type { Gap } from '../../../core/audit/audit';
import { UserError } from '../../../core/errors';
import type { Services } from '../services';
import { problemsOf } from '../view/problems';
import { actionFor } from '../view/server-traits';
import { forgetInputs } from './inputs';
import { rescan } from './rescan';

async function raiseTimeout({ editor, workspace }: Services): Promise<boolean> {
  const { settings } = workspace.window;
  const answer = await editor.input({
    title: 'Toolvet: timeout',
    prompt: 'The seconds that a server has to start and list its tools.',
    value: String(2 * settings.timeoutSeconds),
  });
  if (answer === undefined) return false;
  const timeoutSeconds = Number(answer);
  if (!(timeoutSeconds > 0)) throw new UserError('The timeout must be a positive number of seconds.');
  await editor.changeSetting('toolvet.timeoutSeconds', timeoutSeconds);
  workspace.window = { ...workspace.window, settings: { ...settings, timeoutSeconds } };
  return true;
}

async function openCause({ editor, workspace }: Services, { source }: Gap): Promise<void> {
  const files = [...workspace.configs.files.keys(), ...workspace.teams.files, ...workspace.saved.keys(), source];
  const file = files.find(
    (each) => path.isAbsolute(each) && (each === source || workspace.sourceOf(each) === source) && existsSync(each),
  );
  if (file === undefined) return editor.runCommand('toolvet.showLog');
  await editor.open(file, {
    region: problemsOf(workspace).find(({ view, server }) => view.document === file && !server)?.view.region,
  });
}

/** A click on a failure does what its row says. */
export function registerGapActions(services: Services): void {
  services.command('resolveGap', async ({ gap, server }) => {
    if (!gap) return;
    const action = actionFor(gap, server);
    if (!server || action === 'file') return openCause(services, gap);
    if (action === 'entry' || action === 'forget')
      return services.run(action === 'entry' ? 'toolvet.showEntry' : 'toolvet.forgetServer', server.id);
    if (action === 'inputs' && server.entry) await forgetInputs(services, server.entry);
    if (action !== 'timeout' || (await raiseTimeout(services))) await rescan(services, [server.id]);
  });
}
