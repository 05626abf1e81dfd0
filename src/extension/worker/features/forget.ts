import { plainName } from '../../../core/encode/plain';
import { counted } from '../../../core/phrases';
import { forgetAllGrants } from '../../../host/oauth/store';
import type { Services } from '../services';

const CONSEQUENCE =
  'Its fingerprints, history and allowances are deleted, pending changes included, for the editor, the guard and the ' +
  'command line. Whatever it lists next counts as first seen.';

export function registerForget(services: Services): void {
  const { editor, workspace } = services;
  services.command('forgetServer', async (invocation) => {
    const server = await services.chooseServer(
      invocation,
      'The server to forget',
      ({ address }) => address !== undefined,
    );
    if (!server || !(await editor.confirm(`Forget ${plainName(server.name)}?`, CONSEQUENCE, 'Forget'))) return;
    await workspace.copies.forget(server);
    await workspace.refresh();
  });
  services.command('forgetSecrets', async () => {
    const detail =
      'These are your answers to inputs, your sign-ins and your Jira token. Toolvet asks again when it needs one.';
    if (!(await editor.confirm('Forget all stored secrets?', detail, 'Forget'))) return;
    const keys = await editor.secretKeys();
    for (const key of keys) await editor.changeSecret(key, undefined);
    void editor.notify('info', `Toolvet forgot ${counted(keys.length + forgetAllGrants(), 'secret')}.`);
  });
}
