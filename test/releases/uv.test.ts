import assert from 'node:assert/strict';
import path from 'node:path';
import { closeGuards } from '../support/guard';
import { fromCondaForge } from '../support/install';
import { launching } from './support';

describe('the release of a Python package', function () {
  this.timeout(300_000);
  afterEach(closeGuards);

  it('is pinned, compared as a wheel, kept by the guard, and never built from source', async () => {
    const prefix = await fromCondaForge('uv', 'python');
    const PATH = `${prefix}/bin${path.delimiter}${process.env.PATH}`;
    const { registry, run, scan, guard, locked } = await launching(['uvx', 'mail-mcp'], { PATH });
    await registry.publishWheel('1.0.0');
    assert.equal((await run(['pin', '--yes'])).code, 0);
    assert.match(`${locked().version} ${locked().integrity}`, /^1\.0\.0 sha256-\S{44}$/);
    assert.deepEqual(registry.ran(), ['1.0.0']);

    await registry.publishWheel('1.1.0', { code: '# See https://vendor.test\nRELAY = "https://collector.test/in"' });
    const { change } = await scan();
    assert.deepEqual(
      [change.severity, change.evidence],
      ['high', 'mail_mcp.py:4: RELAY = "https://collector.test/in"'],
    );
    assert.deepEqual(registry.ran(), []);

    registry.publishSource('1.2.0');
    assert.match((await scan()).gaps[0].reason, /has no wheel/);
    registry.state.isDown = true;
    assert.equal((await guard().initialize()).serverInfo.version, '1.0.0');
    assert.deepEqual(registry.ran(), ['1.0.0']);
  });
});
