import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';

const root = path.resolve(__dirname, '..');
const dist = path.join(root, 'dist');
/** Heavy libraries, each in a bundle that only the commands which need it load. */
const LAZY_BUNDLES = { sdk: 'src/host/sdk.ts', network: 'src/host/network/libraries.ts' };
/** Likewise, but imported by name. */
const LAZY_LIBRARIES = { tar: 'tar', tldts: 'tldts' };

const separateLazyBundles: Plugin = {
  name: 'separate-lazy-bundles',
  setup(bundler): void {
    bundler.onResolve({ filter: /\/(?:sdk|libraries)$/ }, (request) => {
      const file = `${path.resolve(request.resolveDir, request.path)}.ts`;
      const [name] = Object.entries(LAZY_BUNDLES).find(([, source]) => path.join(root, source) === file) ?? [];
      return name ? { path: `./${name}.js`, external: true } : undefined;
    });
    bundler.onResolve({ filter: new RegExp(`^(?:${Object.keys(LAZY_LIBRARIES).join('|')})$`) }, (request) =>
      request.kind === 'entry-point' ? undefined : { path: `./${request.path}.js`, external: true },
    );
  },
};

/** The classifiers' weights load faster as JSON than as code, and the bundles then share one copy. */
const separateWeights: Plugin = {
  name: 'separate-weights',
  setup(bundler): void {
    bundler.onResolve({ filter: /-weights\.json$/ }, (request) => {
      const name = path.basename(request.path);
      copyFileSync(path.resolve(request.resolveDir, request.path), path.join(dist, name));
      return { path: `./${name}`, external: true };
    });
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
      cli: 'src/cli/main.ts',
      extension: 'src/extension/main.ts',
      hook: 'src/guard/hook/main.ts',
      worker: 'src/extension/worker/main.ts',
      judge: 'src/guard/trace/judge-thread.ts',
      ...LAZY_BUNDLES,
      ...LAZY_LIBRARIES,
    },
    outdir: dist,
    bundle: true,
    minify: true,
    metafile: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    // The default build of jsonc-parser hides its `require` calls from bundlers, and that of yaml takes twice as long to load.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js', yaml: './node_modules/yaml/browser/index.js' },
    supported: { 'dynamic-import': false },
    // The last two are the optional native parts of system-ca.
    external: ['vscode', 'win-export-certificate-and-key', '@mongodb-js/macos-export-certificate-and-key'],
    plugins: [separateLazyBundles, separateWeights],
    logLevel: 'warning',
  });
  writeFileSync(path.join(dist, 'licences.txt'), licencesOf(metafile));
  chmodSync(path.join(dist, 'cli.js'), 0o755);
}

void main();
