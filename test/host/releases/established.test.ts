import assert from 'node:assert/strict';
import type { Json } from '../../../src/core/json';
import { withoutEstablished } from '../../../src/host/releases/established';

const since = (year: number) => ({ '1.0.0': `${year}-01-01`, '1.0.1': `${year}-01-02`, '1.0.2': `${year}-01-03` });

describe('a new dependency', () => {
  it('passes only if it is old, has no install script, and is taken from the registry', async () => {
    const known: Record<string, Json> = {
      old: { time: since(2020) },
      young: { time: { created: '2010-01-01', ...since(2026) } },
      scripted: { time: since(2020), scripts: { postinstall: 'node setup' } },
    };
    const gains = ['old', 'young', 'scripted', 'missing', 'old npm:other@1'].map((what) => ({
      kind: 'dependency' as const,
      what,
    }));
    const release = { files: new Map(), metadata: { version: '2.0.0', time: { '2.0.0': '2026-03-01' } } };
    const left = await withoutEstablished(gains, release, async (name) => known[name] ?? assert.fail());
    assert.deepEqual(left, gains.slice(1));
  });
});
