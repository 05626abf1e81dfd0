import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build, type Metafile, type OnLoadResult, type Plugin } from 'esbuild';
import { saveBytecode } from './bytecode';

const root = path.resolve(__dirname, '..');
const dist = path.join(root, 'dist');
const sdk = path.join(root, 'src/host/sdk.ts');

/** Each is a file of its own in dist/. */
const LARGE_DATA = new Map([
  [path.join(root, 'src/core/model/weights.json'), 'weights.json'],
  [require.resolve('unhomoglyph/data.json'), 'confusables.json'],
]);

function lazyModule(specifier: string): OnLoadResult {
  const getter = `get default() { return (loaded ??= require(${specifier})); }`;
  return { contents: `let loaded; module.exports = { __esModule: true, ${getter} };`, loader: 'js' };
}

/** Loading these would be much of the time to start, so each waits until its default export is first used. */
const loadOnUse: Plugin = {
  name: 'load-on-use',
  setup(bundler): void {
    bundler.onLoad({ filter: /\.json$/ }, (file) => {
      const name = LARGE_DATA.get(file.path);
      if (name === undefined) return undefined;
      copyFileSync(file.path, path.join(dist, name));
      return lazyModule(`__dirname + '/${name}'`);
    });
    // Commander needs child processes only for a kind of subcommand that we do not have.
    bundler.onResolve({ filter: /^node:(?:crypto|child_process)$/ }, (request) =>
      /\bcore.digest\.ts$|\bcommander.lib\b/.test(request.importer)
        ? { path: request.path, namespace: 'lazy' }
        : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: 'lazy' }, (module) => lazyModule(`'${module.path}'`));
  },
};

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

/** The licence of each library in the bundles, which must travel with them. */
function licencesOf({ inputs }: Metafile): string {
  const folders = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  const texts = [...folders].sort().map((folder) => {
    const files = readdirSync(path.join(root, folder)).filter((name) => /^licen[cs]e/i.test(name));
    return [
      `## ${folder.split('node_modules/').at(-1)}`,
      ...files.map((name) => readFileSync(path.join(root, folder, name), 'utf8')),
    ];
  });
  return texts.flat().join('\n\n');
}

async function main(): Promise<void> {
  rmSync(dist, { recursive: true, force: true });
  mkdirSync(dist);
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      cli: 'src/cli/start.ts',
      main: 'src/cli/main.ts',
      extension: 'src/extension/main.ts',
      worker: 'src/host/listing/worker.ts',
      sdk,
    },
    outdir: dist,
    bundle: true,
    minify: true,
    metafile: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    // The default build of jsonc-parser hides its `require` calls from bundlers.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    supported: { 'dynamic-import': false },
    plugins: [loadOnUse, separateSdk, shareVscode],
    logLevel: 'warning',
  });
  writeFileSync(path.join(dist, 'licences.txt'), licencesOf(metafile));
  chmodSync(path.join(dist, 'cli.js'), 0o755);
  saveBytecode(dist);
}

void main();
