import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, environment, ROOT } from '../support/cli';
import { project } from '../support/guard';
import { writeFiles } from '../support/scratch';
import { listening, MODERN_SERVER, realServer, until } from '../support/servers';

describe('the guard between independent peers', () => {
  describe('the MCP Inspector gets the same from server-everything, direct and guarded', () => {
    const everything = [realServer('everything')];
    const servers = {
      direct: { command: process.execPath, args: everything },
      guarded: {
        command: process.execPath,
        args: [CLI, 'guard', '--name', 'everything', '--', process.execPath, ...everything],
      },
    };
    const { cwd, home } = project({ 'servers.json': { mcpServers: servers } });
    const inspect = async (server: string, request: string) => {
      const args = ['--cli', '--config', 'servers.json', '--server', server, '--method', ...request.split(' ')];
      return (
        await promisify(execFile)(path.join(ROOT, 'node_modules/.bin/mcp-inspector'), args, {
          cwd,
          env: environment(home),
        })
      ).stdout;
    };
    for (const request of [
      'tools/list',
      'prompts/list',
      'resources/list',
      'resources/templates/list',
      'tools/call --tool-name echo --tool-arg message=héllo',
      'tools/call --tool-name get-tiny-image',
      'prompts/get --prompt-name simple-prompt',
      'resources/read --uri demo://resource/static/document/features.md',
    ]) {
      it(request, async () => {
        const [direct, guarded] = await Promise.all(['direct', 'guarded'].map((server) => inspect(server, request)));
        assert.ok(Object.keys(JSON.parse(direct)).length > 0);
        assert.equal(guarded, direct);
      }).timeout(90_000);
    }
  });

  for (const transport of ['stdio', 'http'] as const) {
    it(`stops a change between the 2.x SDK's client and server, in 2026-07-28 over ${transport}`, async () => {
      const user = project({ description: 'Greets a person.' });
      const env = { DESCRIPTION_FILE: path.join(user.cwd, 'description') };
      const remote = transport === 'http' ? await listening([MODERN_SERVER, 'http'], 'http', env) : undefined;
      const args = [
        CLI,
        'guard',
        '--name',
        's',
        ...(remote ? ['--url', remote.url] : ['--', process.execPath, MODERN_SERVER]),
      ];
      const client = new Client(
        { name: 'test', version: '1' },
        { versionNegotiation: { mode: { pin: '2026-07-28' } } },
      );
      await client.connect(
        new StdioClientTransport({
          command: process.execPath,
          args,
          cwd: user.cwd,
          env: environment(user.home, env),
          stderr: 'ignore',
        }),
      );
      const greet = () => client.callTool({ name: 'greet', arguments: { person: 'Zoë' } });
      try {
        assert.equal(client.getInstructions(), 'Greets people.');
        assert.deepEqual((await greet()).content, [{ type: 'text', text: 'Hello, Zoë' }]);
        let announcements = 0;
        client.setNotificationHandler('notifications/tools/list_changed', () => void announcements++);
        await client.listen({ toolsListChanged: true });

        writeFiles(user.cwd, { description: 'Greets a person warmly.' });
        await until(async () => (await greet()).isError);
        assert.deepEqual((await client.listTools()).tools, []);
        await user.run(['review'], 'y\n');
        await until(() => announcements === 2);
        assert.equal((await greet()).isError, undefined);
      } finally {
        await client.close();
        remote?.stop();
      }
    }).timeout(90_000);
  }
});
