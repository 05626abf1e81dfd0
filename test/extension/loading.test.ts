import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { ROOT } from '../support/cli';

describe('activating the extension', () => {
  it('loads neither the rules, the model nor the SDK', async () => {
    const entry = 'src/extension/main.ts';
    const options = { absWorkingDir: ROOT, entryPoints: [entry], platform: 'node', packages: 'external' } as const;
    const { metafile } = await build({ ...options, bundle: true, write: false, metafile: true });
    const loaded = new Set([entry]);
    for (const file of loaded) {
      for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
        if (kind !== 'dynamic-import') loaded.add(path);
    }
    const isHeavy = (file: string) => /^src\/core\/(?:rules|model|config\/rules)\/|^@modelcontextprotocol\//.test(file);
    assert.ok(Object.keys(metafile.inputs).some(isHeavy));
    assert.deepEqual([...loaded].filter(isHeavy), []);
  });
});
