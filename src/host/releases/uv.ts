import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { GapError } from '../../core/listing/gap';
import { RELEASE } from '../../core/listing/release';
import { readFolder } from './archive';
import { NoRelease, type Resolve } from './registry';
import { runTool, type ToolResult, type Workshop } from './run-tool';

export interface Uv extends Workshop {
  readonly program: string;
  readonly options: readonly string[];
}

/** Building a source package runs it, so only wheels count. */
function runPip(uv: Uv, args: readonly string[], requirement: string): Promise<ToolResult> {
  const settings = [
    '--no-deps',
    '--no-build',
    '--quiet',
    '--color=never',
    `--cache-dir=${path.join(uv.scratch, 'cache')}`,
  ];
  const workshop = { ...uv, env: { ...uv.env, UV_HTTP_RETRIES: '0' } };
  return runTool(workshop, [uv.program, 'pip', ...args, ...uv.options, ...settings], { input: requirement });
}

function failure({ exitCode, stderr }: ToolResult): GapError {
  const cause = `uv: ${stderr
    .replace(/[×╰─▶│]|\s+/g, ' ')
    .replace(/ +/g, ' ')
    .trim()}`;
  const isAnswer = cause.includes('No solution found') && !/\b40[13]\b/.test(cause);
  return exitCode === 127 || isAnswer ? new NoRelease(cause) : new GapError('registry', cause);
}

function rangeOf(wanted = 'latest'): string {
  return wanted === 'latest' ? '' : /^v?\d/.test(wanted) ? `==${wanted}` : wanted;
}

export function uvResolver(uv: Uv, name: string): Resolve {
  const compile = (range: string): Promise<ToolResult> =>
    runPip(uv, ['compile', '-', '--generate-hashes', '--no-header', '--no-annotate'], name + range);
  return async (wanted) => {
    const range = rangeOf(wanted);
    const found = await compile(range);
    if (found.exitCode !== 0) throw failure(found);
    const [, normalName, version] = /^([\w.-]+)==(\S+)/m.exec(found.stdout) ?? [];
    const digests = Array.from(found.stdout.matchAll(/--hash=sha256:([\da-f]{64})/g), ([, hex = '']) => hex).sort();
    const integrity = digests.map((hex) => `sha256-${Buffer.from(hex, 'hex').toString('base64')}`).join(' ');
    const { data: release } = RELEASE.safeParse({ ecosystem: 'pypi', name: normalName, version, integrity });
    if (!release) throw new NoRelease('The index gives no SHA-256 digest of the release.');
    // uvx would take a newer source package, which the lookup above passes over.
    const newer = /^==[^*]*$/.test(range) ? undefined : await compile(`${range}${range && ','}>${release.version}`);
    if (newer && /usable\s+wheels/.test(newer.stderr))
      throw new NoRelease('Its newest release has no wheel, and building its source would run it.');
    return {
      release,
      async contents() {
        const folder = await mkdtemp(path.join(uv.scratch, 'wheel-'));
        const requirement = [`${name}==${release.version}`, ...digests.map((hex) => `--hash=sha256:${hex}`)].join(' ');
        const args = ['install', '-r', '-', '--require-hashes', '--no-compile-bytecode', `--target=${folder}`];
        const installed = await runPip(uv, args, requirement);
        if (installed.exitCode !== 0) throw failure(installed);
        return { files: readFolder(folder) };
      },
    };
  };
}
