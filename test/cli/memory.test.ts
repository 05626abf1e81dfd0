import assert from 'node:assert/strict';
import { scanJson, toolvet } from '../support/cli';
import { scratch } from '../support/scratch';
import { scriptedServer, tool } from '../support/servers';

const env = { NODE_OPTIONS: '--max-old-space-size=256' };
const SERVERS = '"mcpServers":{"a":{"command":"x"}}';
const TOO_MANY = /limit of 1,000,000 values/;

const scanFile = (text: string) => scanJson(['--offline', 'a.json'], { cwd: scratch({ 'a.json': text }), env });

describe('large input under a memory cap', () => {
  it('refuses a file of millions of tiny objects', async () => {
    const { code, gaps } = await scanFile(`{"tools":[${'{},'.repeat(10_000_000)}{}]}`);
    assert.equal(code, 2);
    assert.match(gaps[0].reason, TOO_MANY);
  });

  it('refuses a file of millions of plain values', async () => {
    assert.match((await scanFile(`{"tools":[{"enum":[${'0,'.repeat(2_000_000)}0]}]}`)).gaps[0].reason, TOO_MANY);
  });

  it('counts the values of all that a server sends', async () => {
    const notice = `{"method":"x","params":[${'{},'.repeat(600_000)}{}]}`;
    const server = scriptedServer({ tools: [], before: { 'tools/list': [notice, notice] } });
    assert.match((await scanJson(['--', ...server.argv], { env })).gaps[0].reason, TOO_MANY);
  });

  for (const [shape, text] of Object.entries({
    blanks: () => `{${SERVERS},${' '.repeat(30_000_000)}}`,
    'repeated keys': () => `{"mcpServers":{${'"a":{},'.repeat(450_000)}"a":{"command":"x"}}}`,
  })) {
    it(`reads a config that is mostly ${shape}`, async () => {
      const { code, servers } = await scanFile(text());
      assert.deepEqual([code, servers.length], [0, 1]);
    });
  }

  it('finds a path at the end of a call of 300,000 strings', async () => {
    const params = { name: 'a', arguments: { rows: [...Array(300_000).fill('a'), '/etc/shadow'] } };
    const input = JSON.stringify({ id: 1, method: 'tools/call', params });
    const { argv } = scriptedServer({ tools: [tool('a')] });
    assert.match((await toolvet(['guard', '--name', 's', '--', ...argv], { env, input })).stdout, /\[sensitive-read\]/);
  });
});
