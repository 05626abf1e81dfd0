import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { stringify } from 'smol-toml';
import { ROOT } from '../support/cli';
import { CACHE, installOnce, run, withoutProjectSettings } from '../support/install';
import { LOOPBACK_ONLY } from '../support/loopback';
import type { ModelRequest } from '../support/stand-in-model';
import type { Turn } from './turn';

type Servers = Record<string, object>;

export interface RealClient {
  title: string;
  name: string;
  version: string;
  program: string;
  args: string[];
  env: Record<string, string>;
  /** Variables that it sets for its own work, and that its servers inherit. A scan has no cause to. */
  ownVariables: RegExp;
  /** The files that hold the user's servers, in the home folder, and the project's. */
  files(
    project: string,
    user: Servers,
    own: Servers,
  ): { home: Record<string, unknown>; project: Record<string, unknown> };
}

const approved = (servers: Servers) =>
  Object.fromEntries(
    Object.entries(servers).map(([name, entry]) => [
      name,
      { ...entry, required: true, default_tools_approval_mode: 'approve' },
    ]),
  );

export const CODEX: RealClient = {
  title: 'Codex',
  name: '@openai/codex',
  version: '0.177.4',
  program: 'codex',
  args: [
    'exec',
    '--skip-git-repo-check',
    '-s',
    'danger-full-access',
    '-c',
    'model_providers.local.base_url="$MODEL/v1"',
    'go',
  ],
  env: {},
  ownVariables: /^$/,
  files: (project, user, own) => ({
    home: {
      '.codex/config.toml': stringify({
        model: 'stand-in',
        model_provider: 'local',
        analytics: { enabled: false },
        features: { plugins: false },
        model_providers: { local: { name: 'Local', wire_api: 'responses' } },
        projects: { [project]: { trust_level: 'trusted' } },
        mcp_servers: approved(user),
      }),
    },
    project: { '.codex/config.toml': stringify({ mcp_servers: approved(own) }) },
  }),
};

export const GEMINI: RealClient = {
  title: 'Gemini CLI',
  name: '@google/gemini-cli',
  version: '0.72.0',
  program: 'gemini',
  args: ['-p', 'go', '--yolo', '-m', 'gemini-2.5-flash'],
  env: {
    GOOGLE_GEMINI_BASE_URL: '$MODEL',
    GEMINI_API_KEY: 'dummy',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
  },
  ownVariables: /^(?:GOOGLE_GEMINI_BASE_URL|GEMINI_CLI_\w+)$/,
  files: (_, user, own) => ({
    home: {
      '.gemini/settings.json': {
        security: { auth: { selectedType: 'gemini-api-key' } },
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        mcpServers: user,
      },
    },
    project: { '.gemini/settings.json': { mcpServers: own } },
  }),
};

const folderOf = ({ program, version }: RealClient) => path.join(CACHE, `${program}-${version}`);

export function install(client: RealClient) {
  const cwd = folderOf(client);
  return installOnce(cwd, () => {
    writeFileSync(path.join(cwd, 'package.json'), '{"private":true}\n');
    const options = ['--no-audit', '--no-fund', '--ignore-scripts', '--loglevel=error'];
    return run('npm', ['install', ...options, `${client.name}@${client.version}`], {
      cwd,
      env: withoutProjectSettings(),
    });
  });
}

/** What the model was sent in one turn. Where the system allows it, the client can reach nothing but loopback. */
export async function takeTurn(client: RealClient, { cwd, env, calls }: Omit<Turn, 'args'>): Promise<ModelRequest[]> {
  const args = [path.join(folderOf(client), 'node_modules/.bin', client.program), ...client.args];
  const turn: Turn = { args, cwd, env: { ...env, ...client.env }, calls };
  const isolation = spawnSync('unshare', [...LOOPBACK_ONLY, 'true']).status === 0 ? ['unshare', ...LOOPBACK_ONLY] : [];
  const [program, ...rest] = [
    ...isolation,
    process.execPath,
    '--import',
    'tsx',
    path.join(__dirname, 'turn.ts'),
    JSON.stringify(turn),
  ];
  const { stdout } = await promisify(execFile)(program, rest, { cwd: ROOT, maxBuffer: 64 * 1024 * 1024 });
  const { code, stderr, requests } = JSON.parse(stdout);
  assert.equal(code, 0, stderr);
  return requests;
}
