import { pathsOn, type Machine } from './machine';

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium'];
const REMOTE_EDITORS = ['.vscode-server', '.vscode-server-insiders'];

const IN_EDITOR_FOLDER = [
  'mcp.json',
  'settings.json',
  'profiles/*/mcp.json',
  'globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
  'globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json',
];

const IN_HOME = [
  '.claude.json',
  '.cursor/mcp.json',
  '.codeium/windsurf/mcp_config.json',
  '.gemini/settings.json',
  '.kiro/settings/mcp.json',
];

/** Where clients keep the servers of a user or of the whole system. A `*` stands for any one folder. */
export function userConfigPaths(machine: Machine): string[] {
  const { platform, home, env } = machine;
  const paths = pathsOn(machine);
  const xdg = env.XDG_CONFIG_HOME || `${home}/.config`;
  const { applications, managed, others } = systemFolders(machine, xdg);
  const editorFolders = [
    ...EDITORS.map((editor) => `${applications}/${editor}/User`),
    ...REMOTE_EDITORS.map((editor) => `${home}/${editor}/data/User`),
  ];
  return [
    ...editorFolders.flatMap((folder) => IN_EDITOR_FOLDER.map((file) => `${folder}/${file}`)),
    ...IN_HOME.map((file) => `${home}/${file}`),
    ...managed.map((folder) => `${folder}/managed-mcp.json`),
    ...others,
    `${applications}/Claude/claude_desktop_config.json`,
    `${env.COPILOT_HOME || `${home}/.copilot`}/mcp-config.json`,
    `${env.CODEX_HOME || `${home}/.codex`}/config.toml`,
    env.CLINE_MCP_SETTINGS_PATH || `${home}/.cline/data/settings/cline_mcp_settings.json`,
    platform === 'win32' ? `${applications}/Zed/settings.json` : `${xdg}/zed/settings.json`,
    `${xdg}/opencode/opencode.json`,
    `${xdg}/opencode/opencode.jsonc`,
  ].map((file) => paths.resolve(file));
}

function systemFolders(
  { platform, home, env }: Machine,
  xdg: string,
): { applications: string; managed: string[]; others: string[] } {
  if (platform === 'darwin') {
    return {
      applications: `${home}/Library/Application Support`,
      managed: ['/Library/Application Support/ClaudeCode'],
      others: [],
    };
  }
  if (platform !== 'win32') return { applications: xdg, managed: ['/etc/claude-code'], others: [] };
  const store = `${env.LOCALAPPDATA || `${home}/AppData/Local`}/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming`;
  return {
    applications: env.APPDATA || `${home}/AppData/Roaming`,
    managed: ['C:/Program Files/ClaudeCode', 'C:/ProgramData/ClaudeCode'],
    others: [`${store}/Claude/claude_desktop_config.json`],
  };
}
