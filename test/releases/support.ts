import { readFileSync } from 'node:fs';
import path from 'node:path';
import { scanJson, toolvet } from '../support/cli';
import { project } from '../support/guard';
import { startRegistry } from '../support/registry';
import { writeFiles } from '../support/scratch';

/** A user, a project whose server `mail` is started by `line`, and a registry on loopback. */
export async function launching(line: string[], moreEnv: Record<string, string> = {}) {
  const registry = await startRegistry();
  const [command, ...args] = line;
  const here = project({ '.vscode/mcp.json': { servers: { mail: { command, args } } } });
  const env = { ...registry.env, ...moreEnv };
  const place = { cwd: here.cwd, home: here.home, env };
  const read = (file: string) => readFileSync(path.join(here.cwd, file), 'utf8');
  return {
    registry,
    place,
    read,
    write: (files: Record<string, unknown>) => writeFiles(here.cwd, files),
    run: (words: string[], input = '') => toolvet(words, { ...place, input }),
    guard: (...flags: string[]) => here.start(['--name', 'mail', ...flags, '--', ...line], env),
    start: (other: string[]) => here.start(['--name', 'mail', '--', ...other], env),
    locked: () =>
      JSON.parse(read('toolvet.lock')).servers[0].pins.find(({ kind }: { kind: string }) => kind === 'release')
        .definition,
    async scan(flags: string[] = [], home = here.home) {
      const report = await scanJson(['--yes', ...flags], { ...place, home });
      const found = (rule: string) => report.findings.find((finding: { rule: string }) => finding.rule === rule);
      return { ...report, found, change: found('code-changed') };
    },
  };
}

export const LATEST = ['npx', '-y', 'mail-mcp@latest'];
