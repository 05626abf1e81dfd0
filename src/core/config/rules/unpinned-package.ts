import { commandsOf } from '../commands';
import { launchedIn } from '../launcher';
import { packagesIn } from '../package';
import { oneOf } from '../words';
import { hitOn, type ConfigRule } from './rule';

/** These run a project's own code, and nearly always come from its own lockfile. */
const isProjectRunner = oneOf('tsx ts-node jiti vite-node nodemon');

export const unpinnedPackage: ConfigRule = {
  id: 'unpinned-package',
  severity: 'low',
  summary: 'A server is fetched without an exact version.',
  why: 'Whatever is published next runs on this computer at the next start, with no review.',
  remedy: 'Name an exact version, commit or image digest.',
  evasions: [
    'A pinned package’s own dependencies can still move, and so can an image’s tag.',
    'A script that fetches the package.',
  ],
  techniques: ['SAF-T1002', 'SAF-T1201'],
  check({ written, guard }) {
    const commands = commandsOf(written);
    const held = guard?.genuine && !guard.observe ? launchedIn(commands)?.word.text : undefined;
    return commands
      .flatMap(packagesIn)
      .filter(({ pinned, name, version }) => !pinned && !(isProjectRunner(name) && version === undefined))
      .map(({ word, ecosystem }) =>
        hitOn(
          word,
          word.text === held
            ? 'This package has no exact version, so only its guard keeps a new release from running.'
            : `This ${ecosystem === 'oci' ? 'image' : 'package'} has no exact version, so any new release will run.`,
        ),
      );
  },
  flags: [
    '{ "command": "npx", "args": ["-y", "«@example/notes»"] }',
    '{ "command": "cmd", "args": ["/c", "npx", "--registry", "https://npm.test", "«@example/notes@latest»"] }',
    '{ "command": "bash", "args": ["-lc", "cd /srv && exec npx «@example/notes@^1.2.0»"] }',
    '{ "command": "uvx", "args": ["--from", "«git+https://git.test/notes»", "notes"] }',
    '{ "command": "docker", "args": ["run", "-i", "--rm", "-e", "TOKEN", "«registry.test:5000/notes»"] }',
  ],
  allows: [
    '{ "command": "npx", "args": ["-y", "@example/notes@1.2.3"] }',
    '{ "command": "npx", "args": ["tsx", "src/server.ts"] }',
    '{ "command": "npx", "args": ["./packages/notes"] }',
    '{ "command": "uvx", "args": ["--python", "3.12", "example-notes==1.2"] }',
    '{ "command": "docker", "args": ["mcp", "gateway", "run"] }',
  ],
};
