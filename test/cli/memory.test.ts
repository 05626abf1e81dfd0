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

  for (const [outcome, rows, answer] of [
    [
      'finds a path at the end of 99,000 strings',
      [...Array(99_000).fill('a'), '/etc/shadow'],
      /system secret.*sensitive-read/,
    ],
    ['refuses a call of more strings than its limit', Array(900_000).fill('a'), /limit of 100,000 keys and strings/],
    ['does not count numbers', Array(200_000).fill(1), /"id":7,"result":\{"content":\[\{"type":"text","text":"\{/],
    ['answers a call of too many values by its id', Array(1_100_000).fill(1), /"id":7,"error".*1,000,000 values/],
    ['answers an oversize call by its id', Array(65).fill('a'.repeat(1024 * 1024)), /"id":7,"error".*64 MiB/],
  ] as const) {
    it(`the guard ${outcome}`, async () => {
      const input = JSON.stringify({ method: 'tools/call', params: { name: 'a', arguments: { rows } }, id: 7 });
      const { argv } = scriptedServer({ tools: [tool('a')] });
      const { stdout } = await toolvet(['guard', '--name', 's', '--', ...argv], { env, input });
      assert.match(stdout.slice(0, 1000), answer);
    });
  }
});
