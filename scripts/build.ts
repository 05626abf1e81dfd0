import { chmodSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';

const root = path.resolve(__dirname, '..');
const sdk = path.join(root, 'src/host/sdk.ts');

/** Leaves `import('…/host/sdk')` to run time, so that only remote servers and `serve` pay for the SDK. */
const separateSdk: Plugin = {
  name: 'separate-sdk',
  setup(bundler): void {
    bundler.onResolve({ filter: /\/sdk$/ }, (request) =>
      `${path.resolve(request.resolveDir, request.path)}.ts` === sdk ? { path: './sdk.js', external: true } : undefined,
    );
  },
};

/** esbuild would copy the editor's whole API for each file that imports it, which took much of the time to activate. */
const shareVscode: Plugin = {
  name: 'share-vscode',
  setup(bundler): void {
    bundler.onResolve({ filter: /^vscode$/ }, ({ namespace }) =>
      namespace === 'shared' ? { path: 'vscode', external: true } : { path: 'vscode', namespace: 'shared' },
    );
    bundler.onLoad({ filter: /^/, namespace: 'shared' }, () => ({ contents: "export * from 'vscode';" }));
  },
};

async function main(): Promise<void> {
  rmSync(path.join(root, 'dist'), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { cli: 'src/cli/main.ts', extension: 'src/extension/main.ts', worker: 'src/host/listing/worker.ts', sdk },
    outdir: 'dist',
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    // The default build of jsonc-parser hides its `require` calls from bundlers.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    supported: { 'dynamic-import': false },
    plugins: [separateSdk, shareVscode],
    logLevel: 'warning',
  });
  chmodSync(path.join(root, 'dist/cli.js'), 0o755);
}

void main();
