import { chmodSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';

const root = path.resolve(__dirname, '..');
const rules = path.join(root, 'src/core/rules');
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

/** Leaves core/rules, with the model, to a file of its own, so that activation does not even parse it. */
function separateRules(imported: Set<string>): Plugin {
  return {
    name: 'separate-rules',
    setup(bundler): void {
      bundler.onResolve({ filter: /\/rules\b/ }, (request) => {
        const file = path.resolve(request.resolveDir, request.path);
        if (!(file + path.sep).startsWith(rules + path.sep)) return undefined;
        imported.add(file);
        return { path: './extension-rules.js', external: true };
      });
    },
  };
}

const COMMON: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  // The default build of jsonc-parser hides its `require` calls from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  supported: { 'dynamic-import': false },
  logLevel: 'warning',
};

async function buildExtension(): Promise<void> {
  const imported = new Set<string>();
  const plugins = [separateSdk, shareVscode, separateRules(imported)];
  await build({ ...COMMON, entryPoints: ['src/extension/main.ts'], outfile: 'dist/extension.js', plugins });
  const contents = [...imported].sort().map((file) => `export * from ${JSON.stringify(file)};`).join('\n');
  await build({ ...COMMON, stdin: { contents, resolveDir: root }, outfile: 'dist/extension-rules.js' });
}

async function main(): Promise<void> {
  rmSync(path.join(root, 'dist'), { recursive: true, force: true });
  const entryPoints = { cli: 'src/cli/main.ts', worker: 'src/host/listing/worker.ts', sdk };
  await Promise.all([build({ ...COMMON, entryPoints, outdir: 'dist', plugins: [separateSdk] }), buildExtension()]);
  chmodSync(path.join(root, 'dist/cli.js'), 0o755);
}

void main();
