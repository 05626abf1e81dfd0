import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseJsonc } from '../../src/core/config/jsonc';
import { readPolicy } from '../../src/core/policy/read';
import { environment, ROOT } from '../support/cli';
import { scratch } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { tool } from '../support/tools';

const page = readFileSync(path.join(ROOT, 'docs/teams.md'), 'utf8');

describe('the page for teams', () => {
  it('has a CI recipe that works with the packed CLI, outside the checkout', function () {
    this.timeout(120_000);
    const [install, onPullRequest, weekly] = Array.from(page.matchAll(/ run: (.*)/g), (match) => match[1]);
    const server = scriptedServer({ tools: [tool('add')] });
    const [cwd, home] = [scratch({ '.vscode/mcp.json': { servers: { calc: server.entry } } }), scratch()];
    const env = environment(home, {
      npm_config_prefix: home,
      npm_config_offline: 'true',
      PATH: `${home}/bin${path.delimiter}${process.env.PATH}`,
    });
    const run = (command: string) => spawnSync('sh', ['-c', command], { cwd, env }).status;
    mkdirSync(path.join(cwd, 'tools'));
    execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', path.join(cwd, 'tools')], {
      cwd: ROOT,
    });

    assert.deepEqual([install, 'toolvet pin --yes', weekly].map(run), [0, 0, 0]);
    server.change({ tools: [tool('add', 'Adds three numbers.')] });
    assert.deepEqual([run(onPullRequest), server.starts().length, run(weekly)], [0, 2, 1]);
    assert.equal(
      JSON.parse(readFileSync(path.join(cwd, 'toolvet.sarif'), 'utf8')).runs[0].results[0].ruleId,
      'rug-pull',
    );
  });

  it('has a policy that Toolvet reads', () => {
    assert.equal(readPolicy(parseJsonc(/```jsonc\n([^`]*)```/.exec(page)![1]).root).ignores.length, 1);
  });
});
