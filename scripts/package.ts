import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { name, version } from '../package.json';

const root = path.resolve(__dirname, '..');

/** Packs what .vscodeignore lets through into `folder`, and gives the file's path. */
export async function packageExtension(folder: string): Promise<string> {
  const packagePath = path.join(folder, `${name}-${version}.vsix`);
  // With no repository to point them at, the README's links stay relative.
  await createVSIX({
    cwd: root,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  return packagePath;
}

if (require.main === module) void packageExtension(root);
