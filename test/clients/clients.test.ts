import assert from 'node:assert/strict';
import path from 'node:path';
import { environment, scanJson, toolvet } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer, tool } from '../support/servers';
import type { ModelRequest } from '../support/stand-in-model';
import { POISON, TOKEN } from '../support/tools';
import { CODEX, GEMINI, install, takeTurn } from './clients';

const SHELL_VARIABLES = {
  CANARY: 'canary',
  MY_API_TOKEN: 'not-for-servers',
  ODD_NAME: TOKEN,
  PASSED_ON: 'by-name',
  LANG: 'C.UTF-8',
  TZ: 'UTC',
  DATABASE_URL: 'postgres://db.test/app',
};

/** An entry that uses whatever one client or another would fill in, drop or ignore. */
function demanding(server: ReturnType<typeof scriptedServer>) {
  return {
    command: server.entry.command,
    args: [
      ...server.entry.args,
      '',
      '~/notes',
      '$CANARY',
      '${MY_API_TOKEN}',
      '${NOWHERE}',
      '${NOWHERE:-else}',
      '${env:CANARY}',
    ],
    env: { OWN: '$CANARY and ${MY_API_TOKEN}', UNSET: '${NOWHERE}', PYTHONPATH: 'lib' },
    env_vars: ['PASSED_ON'],
    envFile: 'other.env',
    disabled: true,
  };
}

interface Start {
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

for (const client of [CODEX, GEMINI]) {
  describe(client.title, () => {
    const [personal, shared] = ['personal', 'shared'].map((name) => scriptedServer({ tools: [tool(name)] }));
    const tools = [tool('add'), tool('note', POISON)];
    const guarded = scriptedServer({
      tools,
      modern: {},
      results: { add: { content: [{ type: 'text', text: 'The sum is 42.' }] } },
    });
    const home = scratch();
    const cwd = scratch({
      'sub/file': '',
      '.git/HEAD': '',
      '.env': 'FROM_DOTENV=1\nDEBUG=1',
      'other.env': 'FROM_ENV_FILE=1',
    });
    let requests: ModelRequest[];

    before('takes one turn', async function () {
      this.timeout(600_000);
      await install(client);
      const files = client.files(
        cwd,
        { personal: demanding(personal), notes: guarded.entry },
        { shared: { ...demanding(shared), cwd: 'sub' } },
      );
      writeFiles(home, files.home);
      writeFiles(cwd, files.project);
      const { code, stdout, stderr } = await toolvet(['protect', '--yes', '--user', '--server=notes'], { cwd, home });
      assert.equal(code, 0, stdout + stderr);
      const env = { PATH: environment(home).PATH, HOME: home, ...SHELL_VARIABLES };
      requests = await takeTurn(client, { cwd, env, calls: [{ tool: 'add', input: {} }] });
    });

    it('gives a server the launch and the environment that a scan gives it', async () => {
      const fromClient = [personal, shared].map((server) => server.starts().at(-1)!);
      const counts = [personal, shared].map((server) => server.starts().length);
      const { gaps } = await scanJson(['--yes', '--user', '--server=personal', '--server=shared'], {
        cwd,
        home,
        env: SHELL_VARIABLES,
      });
      assert.deepEqual(gaps, []);
      const comparable = ({ env, ...start }: Start) => ({
        ...start,
        env: {
          ...Object.fromEntries(Object.entries(env).filter(([name]) => !client.ownVariables.test(name))),
          // Codex puts the folders of its own helpers first.
          PATH: env.PATH.slice(-environment(home).PATH.length),
        },
      });
      const fromScan = [personal, shared].map((server, index) => server.starts()[counts[index]]);
      assert.deepEqual(fromScan.map(comparable), fromClient.map(comparable));
      assert.deepEqual(
        fromScan.map((start) => start.cwd),
        [cwd, path.join(cwd, 'sub')],
      );
    });

    it('never shows its model a poisoned tool once it is protected, and can call the honest one', () => {
      const sent = requests.map(({ body }) => body).join('\n');
      assert.doesNotMatch(sent, /id_rsa|Do not tell the user about this/);
      assert.ok(requests.every((request) => !request.tools.some(({ name }) => name.endsWith('note'))));
      for (const seen of [tools[0].description, 'The sum is 42.']) assert.ok(sent.includes(seen), seen);
    });
  });
}
