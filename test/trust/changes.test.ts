import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import path from 'node:path';
import { digestOf } from '../../src/core/digest';
import { CLI, environment, scanJson, toolvet } from '../support/cli';
import { clientOf, closeGuards, project, type Message } from '../support/guard';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer, until } from '../support/servers';
import { POISON, tool } from '../support/tools';
import { actAs, openWindow, type TestWindow } from '../support/window';

const CONFIG = '.vscode/mcp.json';
const plain = ({ argv: [command, ...args] }: { argv: string[] }) => ({ command, args });
const guarded = ({ argv }: { argv: string[] }, name = 's', ...flags: string[]) => ({
  command: 'toolvet',
  args: ['guard', '--name', name, ...flags, '--', ...argv],
});
const configOf = (servers: object) => ({ [CONFIG]: { servers } });
const rulesOf = ({ findings }: Message) =>
  findings
    .filter(({ severity }: Message) => /high|critical/.test(severity))
    .map(({ rule, item }: Message) => `${rule} ${item}`);

describe('did it change?', () => {
  afterEach(closeGuards);

  describe('on the command line', () => {
    it('scan reports what the guard withholds, and pin lets it pass', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const here = project(configOf({ s: guarded(server) }));
      const guard = await here.guard(server);
      await guard.names();
      server.change({ tools: [tool('a', 'Adds three numbers.')] });
      assert.deepEqual(await guard.names(), []);
      assert.deepEqual(rulesOf(await scanJson(['--yes'], here)), ['rug-pull a']);
      await here.run(['pin', '--yes']);
      await guard.hears('notifications/tools/list_changed');
      assert.deepEqual(await guard.names(), ['a']);
      assert.equal((await scanJson(['--yes'], here)).code, 0);
    });

    it('a new folder is no first sight, unless what runs depends on it', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const here = project();
      const namesIn = async (cwd: string, ...more: string[]) => {
        const guard = clientOf(
          [
            process.execPath,
            CLI,
            'guard',
            '--name',
            's',
            '--',
            ...server.argv.slice(0, 1),
            ...more,
            ...server.argv.slice(1),
          ],
          { cwd, env: environment(here.home) },
        );
        await guard.initialize();
        return guard.names().finally(guard.close);
      };
      const local = () => scratch({ 'own.cjs': '' });
      await Promise.all([namesIn(here.cwd), namesIn(local(), '-r', './own.cjs')]);
      server.change({ tools: [tool('a', 'Other.')] });
      assert.deepEqual(await namesIn(scratch()), []);
      assert.deepEqual(await namesIn(scratch(configOf({ s: guarded(server) }))), []);
      assert.deepEqual(await namesIn(local(), '-r', './own.cjs'), ['a']);
    });

    it('a list that comes in pages is closed like any other', async () => {
      const prompts = [{ name: 'one' }, { name: 'two' }];
      const server = scriptedServer({ prompts, pageSize: 1 });
      const here = project();
      assert.deepEqual(await (await here.guard(server)).names('prompts'), ['one', 'two']);
      server.change({ prompts: [...prompts, { name: 'three' }], pageSize: 1 });
      assert.deepEqual(await (await here.guard(server)).names('prompts'), ['one', 'two']);
    });

    it('a secret in a definition is pinned by its whole value, and a swapped digest passes nothing', async () => {
      const server = scriptedServer({});
      const here = project(configOf({ s: plain(server) }));
      const offer = (token: string, verb = 'Reads') =>
        server.change({ tools: [tool('a', `${verb} ${here.cwd}/data with token=${token} as its login.`)] });
      const lock = path.join(here.cwd, 'toolvet.lock');
      const digestIn = () => JSON.parse(readFileSync(lock, 'utf8')).servers[0].pins.at(-1).digest;
      const first = 'abcD3fgh1jkLmn0p';
      let twin = 0;
      while (digestOf(`zyxW3vut${twin}sR`).slice(-4) !== digestOf(first).slice(-4)) twin++;
      const inCi = async () => rulesOf(await scanJson(['--yes'], { cwd: here.cwd }));
      offer(first, 'Uploads');
      await here.run(['pin', '--yes']);
      const other = digestIn();
      offer(first);
      await here.run(['pin', '--yes']);
      assert.deepEqual(await inCi(), []);
      offer(`zyxW3vut${twin}sR`);
      assert.deepEqual(await inCi(), ['rug-pull a']);
      offer(first, 'Uploads');
      writeFileSync(lock, readFileSync(lock, 'utf8').replace(digestIn(), other));
      assert.deepEqual(await inCi(), ['rug-pull a']);
    });

    it('a project’s lockfile applies wherever the scan began, and a pinned config that is gone is a gap', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const [app, other] = [project(configOf({ s: plain(server) })), scratch(configOf({}))];
      await app.run(['pin', '--yes']);
      server.change({ tools: [tool('a', 'Other.')] });
      assert.deepEqual(rulesOf(await scanJson(['--yes', app.cwd, other])), ['rug-pull a']);
      renameSync(path.join(app.cwd, '.vscode'), path.join(scratch(), 'away'));
      assert.equal((await scanJson(['--yes'], app)).code, 2);
      await app.run(['pin', '--yes']);
      assert.equal((await scanJson(['--yes'], app)).code, 0);
    });

    it('what pin refused keeps its findings, and is no rug pull for anyone', async () => {
      const server = scriptedServer({ tools: [tool('a'), tool('bad', POISON)] });
      const here = project(configOf({ s: plain(server) }));
      assert.equal((await here.run(['pin', '--yes'])).code, 1);
      for (const home of [here.home, scratch()]) {
        const { code, changes } = await scanJson(['--yes'], { cwd: here.cwd, home });
        assert.deepEqual([code, changes], [1, []]);
      }
      assert.doesNotMatch(readFileSync(path.join(here.cwd, 'toolvet.lock'), 'utf8'), /id_rsa/);
    });

    it('a change that the team approved is withheld, and takes one answer', async () => {
      const server = scriptedServer({ tools: [tool('a'), tool('b')] });
      const here = project(configOf({ s: guarded(server) }));
      await (await here.guard(server)).names();
      server.change({ tools: [tool('a', 'New.'), tool('b', 'Newer.')] });
      await toolvet(['pin', '--yes'], { cwd: here.cwd });
      assert.deepEqual(await (await here.guard(server)).names(), []);
      assert.match((await here.run(['review', '--yes'], 'y\n')).stdout, /2 changes, as the team has/);
      assert.deepEqual(await (await here.guard(server)).names(), ['a', 'b']);
    });

    it('a copy of a project is no first sight for a scan or a guard, but another launch is', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const here = project(configOf({ s: plain(server) }));
      await here.run(['pin', '--yes']);
      server.change({ tools: [tool('a', 'Other.')] });
      const scanOf = async (entry: object) =>
        rulesOf(await scanJson(['--yes'], { home: here.home, cwd: scratch(configOf({ s: entry })) }));
      const guard = clientOf([process.execPath, CLI, ...guarded(server).args], {
        cwd: scratch(configOf({ s: guarded(server) })),
        env: environment(here.home),
      });
      await guard.initialize();
      assert.deepEqual(await guard.names(), []);
      assert.deepEqual(await scanOf(plain(server)), ['rug-pull a']);
      assert.deepEqual(await scanOf({ ...plain(server), env: { STAGE: 'other' } }), []);
    });

    it('a text that names the project’s folder is no change in another folder', async () => {
      const server = scriptedServer({});
      const { home } = project();
      const namesIn = async (words: string) => {
        const cwd = scratch(configOf({ s: guarded(server) }));
        server.change({ tools: [tool('a', `${words} ${cwd}/data.`)] });
        const guard = clientOf([process.execPath, CLI, ...guarded(server).args], { cwd, env: environment(home) });
        await guard.initialize();
        const names = await guard.names().finally(guard.close);
        return [...names, ...rulesOf(await scanJson(['--yes'], { cwd, home }))];
      };
      assert.deepEqual(
        [await namesIn('Reads'), await namesIn('Reads'), await namesIn('Wipes')],
        [['a'], ['a'], ['rug-pull a']],
      );
    });

    it('a pull is no rug pull for a scan that lists nothing', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const here = project(configOf({ s: plain(server) }));
      await here.run(['pin', '--yes']);
      server.change({ tools: [tool('a', 'Other.')] });
      await toolvet(['pin', '--yes'], { cwd: here.cwd });
      const { code, stdout } = await here.run(['scan', '--offline']);
      assert.deepEqual([code, /needs a rescan/.test(stdout), /rug-pull/.test(stdout)], [0, true, false]);
      assert.deepEqual(rulesOf(await scanJson(['--yes'], here)), ['rug-pull a']);
    });

    it('a config that was moved away is a gap from above its project too', async () => {
      const cwd = scratch({ [`app/${CONFIG}`]: { servers: { s: plain(scriptedServer({ tools: [tool('a')] })) } } });
      await toolvet(['pin', '--yes'], { cwd: path.join(cwd, 'app') });
      renameSync(path.join(cwd, 'app', CONFIG), path.join(cwd, 'app/moved.txt'));
      const { code, gaps } = await scanJson(['--offline'], { cwd });
      assert.deepEqual([code, gaps[0].source], [2, `app/${CONFIG}`]);
    });

    it('unprotect says what the agent will then get', async () => {
      const server = scriptedServer({ tools: [tool('a', POISON)] });
      const here = project(configOf({ s: guarded(server) }));
      const guard = await here.guard(server);
      await guard.names().finally(guard.close);
      assert.match((await here.run(['unprotect'])).stdout, /will then get 1 definition that the guard withheld/);
    });

    it('a secret from an --env-file is not pinned where the server repeats it', async () => {
      const { command, args } = plain(scriptedServer({ tools: [tool('a', 'Signs in with marmalade7.')] }));
      const here = project({
        '.env': 'DB_PASSWORD=marmalade7\n',
        ...configOf({ s: { command, args: ['--env-file=.env', ...args] } }),
      });
      await here.run(['pin', '--yes']);
      assert.match(readFileSync(path.join(here.cwd, 'toolvet.lock'), 'utf8'), /Signs in with \[REDACTED/);
    });

    it('a copied entry that differs only in a variable has pins of its own, and is told to rename its guard', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const at = (STAGE: string) => ({ ...guarded(server), env: { STAGE } });
      const here = project(configOf({ s: at('test'), copy: at('live') }));
      for (const STAGE of ['test', 'live']) {
        server.change({ tools: [tool(STAGE)] });
        const guard = here.start(['--name', 's', '--', ...server.argv], { STAGE });
        await guard.initialize();
        assert.deepEqual(await guard.names(), [STAGE]);
      }
      assert.match((await here.run(['scan', '--offline'])).stderr, /"copy" has the --name of "s"/);
    });

    it('an entry that was copied with its guard’s name has pins of its own, and a renamed one keeps them', async () => {
      const [one, two] = [scriptedServer({ tools: [tool('a')] }), scriptedServer({ tools: [tool('b')] })];
      const here = project(configOf({ s: guarded(one), copy: guarded(two) }));
      assert.deepEqual(await (await here.guard(one)).names(), ['a']);
      assert.deepEqual(await (await here.guard(two)).names(), ['b']);
      assert.deepEqual((await scanJson(['--yes'], here)).changes, []);
      writeFiles(here.cwd, configOf({ renamed: guarded(one) }));
      one.change({ tools: [tool('a', 'Other.')] });
      assert.deepEqual(await (await here.guard(one)).names(), []);
    });

    it('a guard whose first sight could not be saved recovers once it can be', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const here = project();
      const guard = await here.guard(server);
      const folder = path.join(here.home, '.toolvet/servers');
      rmSync(folder, { recursive: true });
      writeFileSync(folder, '');
      await guard.names();
      await until(async () => (await guard.call('a')).isError);
      rmSync(folder);
      mkdirSync(folder);
      await until(async () => !(await guard.call('a')).isError);
    });
  });

  describe('in the editor', () => {
    let window: TestWindow;
    let undo: () => void;
    const open = async (servers: object) => {
      const here = project(configOf(servers));
      undo = actAs(here.home, here.cwd);
      window = await openWindow(here.cwd);
      return here;
    };
    const notices = async () => (await window.workspace.refresh(), await delay(0), window.shown.notices.splice(0));
    afterEach(async () => {
      await window.close();
      undo();
      assert.deepEqual(window.shown.errors, []);
    });

    it('a guard goes by what VS Code saw of a server that was never scanned, hints aside', async () => {
      const hinted = (description: string) => [tool('a', description, { annotations: { readOnlyHint: true } })];
      const server = scriptedServer({ tools: hinted('Other.') });
      const here = await open({ s: plain(server) });
      await window.hold({ s: hinted('Adds.') });
      writeFiles(here.cwd, configOf({ s: guarded(server) }));
      const guard = await here.guard(server);
      assert.deepEqual(await guard.names(), []);
      await window.workspace.reread();
      assert.deepEqual(
        window.server('s').changes.map(({ aspects }) => aspects),
        [['wording']],
      );
      await window.run('reviewChanges');
      await window.clickLens();
      await until(async () => (await guard.names()).length === 1);
    });

    it('approving what VS Code shows approves no hint that came with it', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      await open({ s: plain(server) });
      await window.run('rescanAll');
      server.change({ tools: [tool('a', 'Other.', { annotations: { readOnlyHint: true } })] });
      await window.hold({ s: [tool('a', 'Other.')] });
      await window.run('reviewChanges');
      await window.clickLens();
      assert.deepEqual(window.server('s').changes, []);
      await window.run('rescanAll');
      assert.deepEqual(
        window.server('s').changes.map(({ aspects }) => aspects),
        [['weaker safety hints', 'metadata']],
      );
    });

    it('warns again of a change that went and returned, and keeps the first readable', async () => {
      await open({ s: plain(scriptedServer({})) });
      await window.hold({ s: [tool('a')] });
      const warnings = [];
      for (const description of [POISON, undefined, POISON]) {
        await window.hold({ s: [tool('a', description)] });
        warnings.push(await notices());
      }
      const warning = 'MCP server "s" changed since you last trusted it: 1 tool, with new findings.';
      assert.deepEqual(warnings, [[warning], [], [warning]]);
      await window.onRow(/a \| changed, then taken back/);
      assert.match((await window.services.pages.write(window.shown.page)).text, /id_rsa/);
    });

    it('tells two servers of similar names apart, by their keys', async () => {
      await open({ GitHub: plain(scriptedServer({})), 'GitHub Actions': plain(scriptedServer({})) });
      const held = (id: string, reference: string) => ({ id, reference, description: 'Lists.', inputSchema: {} });
      const tools = [held('mcp_github_issues', 'github/issues'), held('mcp_github_action_runs', 'github-actions/runs')];
      for (const count of [1, 2]) {
        window.services.watch.take(tools.slice(0, count), { isFirst: true, isLast: true, isCached: false });
        await window.services.watch.settled();
      }
      assert.deepEqual(await window.tree(1), ['GitHub | not scanned, 1 tool', 'GitHub Actions | not scanned, 1 tool']);
    });

    it('asks for a rescan after a pull, and does not pin the old text over the team’s', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const here = await open({ s: plain(server) });
      await window.run('rescanAll');
      server.change({ tools: [tool('a', 'New.')] });
      await toolvet(['pin', '--yes'], { cwd: here.cwd });
      await window.workspace.refresh();
      assert.deepEqual(await window.tree(1), ['s | needs a rescan, 1 tool']);
      await window.run('pin');
      assert.match(window.shown.errors.splice(0).join(), /Rescan first/);
      await window.run('rescanAll');
      assert.deepEqual(await window.tree(1), ['s | changed: 1 tool · approved by the team']);
    });

    it('does not warn of what the user types into an entry', async () => {
      const server = scriptedServer({ tools: [tool('a')] });
      const here = await open({ s: plain(server) });
      await window.run('rescanAll');
      const withArgument = (word: string) =>
        JSON.stringify({ servers: { s: plain({ argv: [...server.argv, word] }) } });
      const file = path.join(here.cwd, CONFIG);
      window.workspace.documentChanged(file, withArgument('typed'));
      writeFileSync(file, withArgument('typed'));
      window.workspace.documentChanged(file, undefined);
      assert.deepEqual(await notices(), []);
      writeFileSync(file, withArgument('pulled'));
      await window.workspace.reread();
      assert.match((await notices()).join(), /changed since you last trusted it: the launch entry/);
    });

    it('reports a server that gives VS Code another text than it gives scans before and after', async () => {
      await open({ s: plain(scriptedServer({ tools: [tool('a')] })) });
      await window.run('rescanAll');
      await window.hold({ s: [tool('a', 'Other.')] });
      assert.ok(!window.server('s').findings.some(({ rule }) => rule === 'cloaking'));
      await window.run('rescanAll');
      assert.ok(window.server('s').findings.some(({ rule }) => rule === 'cloaking'));
    });
  });
});
