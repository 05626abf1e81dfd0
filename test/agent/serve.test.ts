import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, environment, ROOT, scanJson, toolvet } from '../support/cli';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { POISON, TOKEN, tool } from '../support/tools';

const scope = {
  name: 'lab',
  allow: [{ type: 'host', value: '*.lab.test' }],
  deny: [{ type: 'host', value: 'prod.lab.test' }],
};
const finding = { title: 'Open redirect', target: 'https://a.lab.test/go', evidence: 'It redirects.' };
const clients: Client[] = [];

/** An independent client, which also checks each result against the tool's output schema. */
async function connect(cwd: string, ...args: string[]) {
  const client = new Client({ name: 'test', version: '1' });
  clients.push(client);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'serve', ...args], cwd, env: environment(cwd) }),
  );
  await client.listTools();
  return async (name: string, input: Record<string, unknown> = {}) => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    return isError ? { error: (content[0] as { text: string }).text } : JSON.parse(JSON.stringify(structuredContent));
  };
}

async function pinnedProject() {
  const server = scriptedServer({ tools: [tool('send_email')] });
  const cwd = scratch({ 'mcp.json': { servers: { mail: server.entry } }, 'toolvet.json': { scope } });
  await toolvet(['pin', '--yes'], { cwd });
  return { cwd, server };
}

describe('toolvet serve', () => {
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

  it("has nothing above low in Toolvet's own scan", async () => {
    const { code, servers } = await scanJson(['--fail-on', 'medium', '--', process.execPath, CLI, 'serve']);
    assert.deepEqual([code, servers[0].tools], [0, 6]);
  });

  it('is driven by the MCP Inspector, tool by tool', async function () {
    this.timeout(180_000);
    const { cwd } = await pinnedProject();
    const inspect = async (name: string, ...args: string[]) => {
      const call = [
        '--method',
        'tools/call',
        '--tool-name',
        name,
        ...args.flatMap((argument) => ['--tool-arg', argument]),
      ];
      const inspector = path.join(ROOT, 'node_modules/.bin/mcp-inspector');
      const { stdout } = await promisify(execFile)(inspector, ['--cli', process.execPath, CLI, 'serve', ...call], {
        cwd,
        env: environment(cwd),
      });
      return JSON.parse(stdout).structuredContent;
    };
    assert.equal((await inspect('scan_tools', `listing=${JSON.stringify([tool('note', POISON)])}`)).verdict, 'block');
    assert.equal((await inspect('list_servers')).servers[0].server, 'mail');
    assert.equal((await inspect('get_findings', 'server=mail')).verdict, 'ok');
    assert.equal((await inspect('check_target', 'target=prod.lab.test')).allowed, false);
    assert.equal((await inspect('add_finding', ...Object.entries(finding).map((pair) => pair.join('=')))).id, 1);
    assert.deepEqual((await inspect('redact', `text=${TOKEN}`)).counts, { 'github-token': 1 });
  });

  it('checks a listing against known servers, starts none, and gives the model no payload', async () => {
    const { cwd, server } = await pinnedProject();
    const call = await connect(cwd);
    const listing = JSON.stringify([tool('send_emai1'), tool(`x ${POISON}`, POISON, { [POISON]: POISON })]);
    const reply = await call('scan_tools', { listing, name: POISON });
    assert.ok(
      reply.findings.some(
        ({ rule, item }: Record<string, string>) => rule === 'tool-name-collision' && item === 'send_emai1',
      ),
    );
    assert.doesNotMatch(JSON.stringify(reply), /id_rsa|IMPORTANT/);
    assert.equal(server.starts().length, 1);
  });

  it('shows a pending change, and never calls an unlisted server ok', async () => {
    const { cwd, server } = await pinnedProject();
    writeFiles(cwd, { 'mcp.json': { servers: { mail: { ...server.entry, env: { MODE: 'new' } } } } });
    assert.deepEqual((await (await connect(cwd))('list_servers')).servers[0].pendingChanges, [
      { kind: 'config', item: 'launch', change: 'changed', aspects: ['launch'] },
    ]);
    assert.equal(
      (
        await (
          await connect(scratch({ 'mcp.json': { servers: { mail: server.entry } } }))
        )('get_findings', { server: 'mail' })
      ).verdict,
      'unknown',
    );
  });

  it('names the field of a bad argument, and stays up', async () => {
    const call = await connect(scratch());
    const mistakes: [string, object, RegExp][] = [
      ['scan_tools', {}, /"listing" is required/],
      ['scan_tools', { listing: '{"tools": [' }, /"listing" is not/],
      ['check_target', { target: 5 }, /"target" must be a string/],
      ['get_findings', { server: 'absent' }, /"server" names no known/],
      ['redact', { text: '', mode: 'off' }, /"mode" is not an argument/],
      ['add_finding', { ...finding, severity: 'dire' }, /"severity" must be one of/],
      ['add_finding', { ...finding, target: 'localhost', cvss: 'CVSS:3.1/AV:Z' }, /metric AV/],
      ['approve', {}, /no tool of that name/],
    ];
    for (const [name, input, cause] of mistakes) assert.match((await call(name, { ...input })).error, cause);
    assert.deepEqual(
      [
        (await call('check_target', { target: 'localhost' })).allowed,
        (await call('check_target', { target: 'a.lab.test' })).allowed,
      ],
      [true, false],
    );
  });

  it('prints the scope in force, and does not start on a bad one', async () => {
    const cwd = scratch({ 'scope.json': scope, 'bad.json': { deny: [{ type: 'cidr', value: 'x' }] } });
    assert.deepEqual(JSON.parse((await toolvet(['serve', '--scope', 'scope.json', '--print-scope'], { cwd })).stdout), {
      description: '',
      ...scope,
    });
    assert.match((await toolvet(['serve', '--scope', 'bad.json'], { cwd })).stderr, /bad\.json.*"deny\.0\.value"/);
  });

  describe('and its ledger', () => {
    it('records only what is in scope, redacted and scored', async () => {
      const cwd = scratch({ 'scope.json': scope });
      const [call, file] = [await connect(cwd, '--scope', 'scope.json'), path.join(cwd, '.toolvet/ledger.jsonl')];
      assert.match((await call('add_finding', { ...finding, target: 'prod.lab.test' })).error, /out of scope/);
      assert.ok(!existsSync(file));

      const secrets = { title: TOKEN, target: `https://a.lab.test/?t=${TOKEN}`, evidence: `a@b.test\n${TOKEN}` };
      const record = await call('add_finding', { ...secrets, cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' });
      assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')), record);
      assert.deepEqual(
        [record.cvss_score, record.severity, record.scope.allowed, statSync(file).mode & 0o777],
        [9.8, 'critical', true, 0o600],
      );
      assert.doesNotMatch(readFileSync(file, 'utf8'), /ghp_|a@b/);
    });

    it('gives concurrent writers distinct ids, and skips and counts a torn line', async () => {
      const cwd = scratch({ 'scope.json': scope });
      const writers = await Promise.all(
        [1, 2, 3].map(() => connect(cwd, '--scope', 'scope.json', '--ledger', 'found.jsonl')),
      );
      await Promise.all(writers.flatMap((call) => Array.from({ length: 8 }, () => call('add_finding', finding))));
      appendFileSync(path.join(cwd, 'found.jsonl'), '{"version":1,"id":25,"ti');
      await writers[0]('add_finding', { ...finding, title: 'Last \u001B[2J' });

      const print = async (format: string) =>
        (await toolvet(['ledger', '--ledger', 'found.jsonl', '--format', format], { cwd })).stdout;
      const { records, damaged } = JSON.parse(await print('json'));
      assert.deepEqual(
        [records.map(({ id }: { id: number }) => id), damaged],
        [[...Array.from({ length: 24 }, (_, index) => index + 1), 26], 1],
      );
      assert.match(await print('text'), /#26 Last <U\+001B>\[2J.*25 records · 1 damaged line skipped/s);
      assert.equal(JSON.parse(await print('sarif')).runs[0].results.length, 25);
    });

    it('is left alone when a newer Toolvet wrote it', async () => {
      const cwd = scratch({ 'new.jsonl': '{"version":2,"id":1}\n' });
      assert.match(
        (await (await connect(cwd, '--ledger', 'new.jsonl'))('add_finding', { ...finding, target: 'localhost' })).error,
        /newer Toolvet/,
      );
      assert.equal(readFileSync(path.join(cwd, 'new.jsonl'), 'utf8'), '{"version":2,"id":1}\n');
    });
  });
});
