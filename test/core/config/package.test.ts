import assert from 'node:assert/strict';
import { packageOf } from '../../../src/core/config/package';

const digest = `sha256:${'a'.repeat(64)}`;

describe('packageOf', () => {
  const cases: [string, [string, string, string | undefined, boolean]?][] = [
    ['npx -y @example/notes@1.2.3-beta.1 --port 1', ['npm', '@example/notes', '1.2.3-beta.1', true]],
    ['/opt/node/bin/npx notes@1', ['npm', 'notes', '1', false]],
    ['npx -p notes@1.0.0 notes-server', ['npm', 'notes', '1.0.0', true]],
    ['npm exec --yes -- notes', ['npm', 'notes', undefined, false]],
    ['pnpm --silent dlx notes@latest', ['npm', 'notes', 'latest', false]],
    ['cmd /c C:\\node\\NPX.CMD -y notes', ['npm', 'notes', undefined, false]],
    ['env A=1 op run -- bunx notes', ['npm', 'notes', undefined, false]],
    ['npx notes@npm:other@2.0.0', ['npm', 'other', '2.0.0', true]],
    ['npx notes@npm:other', ['npm', 'other', undefined, false]],
    ['npx example/notes#0123abc', ['url', 'github:example/notes', '0123abc', true]],
    ['uvx --from git+https://me:pw@git.test/notes@main notes', ['url', 'git+https://git.test/notes', 'main', false]],
    ['uvx -p 3.12 notes[all]==1.2', ['pypi', 'notes', '1.2', true]],
    ['uv tool run notes>=1.2', ['pypi', 'notes', '>=1.2', false]],
    ['pipx run notes==1.*', ['pypi', 'notes', '1.*', false]],
    [`docker run -i --rm --name n notes:1@${digest}`, ['oci', 'notes', digest, true]],
    ['docker --context a run -it registry.test:5000/notes:1', ['oci', 'registry.test:5000/notes', '1', false]],
    ['npx --no-install notes'],
    ['npx ${workspaceFolder}/notes'],
    ['uvx --from . notes'],
    ['docker compose run notes'],
    ['node server.js'],
  ];
  for (const [line, expected] of cases) {
    it(line, () => {
      const [command = '', ...args] = line.split(' ');
      const found = packageOf({ transport: 'stdio', command, args, env: {} });
      assert.deepEqual(found && [found.ecosystem, found.name, found.version, found.pinned], expected);
    });
  }
});
