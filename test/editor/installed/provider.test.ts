import { scriptedServer, tool } from '../../support/servers';
import { POISON } from '../../support/tools';
import { sharedWindow } from '../harness/shared';

describe('a server that another extension provides', () => {
  const poisoned = tool('add', POISON);
  const serverInfo = { name: 'provided', version: '1.0.0' };
  const server = scriptedServer({ serverInfo, tools: [poisoned, tool('buy', 'Buys a thing.')], announce: true });

  it('is judged and pinned with no config and no scan', async () => {
    const window = await sharedWindow({ 'provided.json': server.entry });
    await window.command('Fixture: Provide a Server');
    await window.row(/^provided, 1 finding/).waitFor();
    await window.notification('"provided" has a high finding').waitFor();
    server.change({ tools: [poisoned, tool('buy', 'Buys two things.')] });
    await window.row(/^buy, changed/).waitFor();
    await window.screenshot('provided');
    await window.notification('"provided" changed').waitFor();
  });
});
