import type { ClientId } from '../../core/config/clients';
import { pathsOn, type Machine } from './machine';

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium'];
const REMOTE_EDITORS = ['.vscode-server', '.vscode-server-insiders'];
/** Other editors in which Cline and Roo Code run. */
const FORKS = ['Cursor', 'Windsurf'];

const IN_EDITOR_FOLDER = ['mcp.json', 'settings.json', 'profiles/*/mcp.json'];
const IN_EDITOR_STORAGE = [
  'globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
  'globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json',
];
const IN_HOME = ['.cursor/mcp.json', '.codeium/windsurf/mcp_config.json', '.kiro/settings/mcp.json'];

/** Where clients keep their files on one machine, with every variable that moves one applied. */
export interface ClientFolders {
  readonly applications: string;
  readonly xdg: string;
  /** The `User` folder of each build of VS Code. */
  readonly editors: readonly string[];
  readonly claude: string;
  readonly codex: string;
  readonly copilot: string;
  readonly gemini: string;
  readonly claudeManaged: readonly string[];
  /** These are files. Windows and macOS deliver the editor's policies by other means. */
  readonly geminiSystem: string;
  readonly editorPolicy?: string;
  readonly copilotPolicy?: string;
}

/** A file of a user or of the whole system. A `*` stands for any one name. */
export interface UserPath {
  readonly path: string;
  /** Set where a variable may give the file any name. */
  readonly client?: ClientId;
}

export function clientFolders({ platform, home, env }: Machine): ClientFolders {
  const xdg = env.XDG_CONFIG_HOME || `${home}/.config`;
  const bySystem = <Value>(linux: Value, mac: Value, windows: Value): Value =>
    platform === 'darwin' ? mac : platform === 'win32' ? windows : linux;
  const shared = '/Library/Application Support';
  const applications = bySystem(xdg, home + shared, env.APPDATA || `${home}/AppData/Roaming`);
  return {
    applications,
    xdg,
    editors: [
      ...EDITORS.map((editor) => `${env.VSCODE_APPDATA || applications}/${editor}/User`),
      ...REMOTE_EDITORS.map((editor) => `${home}/${editor}/data/User`),
      `${env.XDG_DATA_HOME || `${home}/.local/share`}/code-server/User`,
      ...(env.VSCODE_PORTABLE ? [`${env.VSCODE_PORTABLE}/user-data/User`] : []),
    ],
    claude: env.CLAUDE_CONFIG_DIR || `${home}/.claude`,
    codex: env.CODEX_HOME || `${home}/.codex`,
    copilot: env.COPILOT_HOME || `${home}/.copilot`,
    gemini: `${env.GEMINI_CLI_HOME || home}/.gemini`,
    claudeManaged: bySystem(
      ['/etc/claude-code'],
      [`${shared}/ClaudeCode`],
      ['C:/Program Files/ClaudeCode', 'C:/ProgramData/ClaudeCode'],
    ),
    geminiSystem:
      env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ||
      `${bySystem('/etc/gemini-cli', `${shared}/GeminiCli`, 'C:/ProgramData/gemini-cli')}/settings.json`,
    editorPolicy: bySystem('/etc/vscode/policy.json', undefined, undefined),
    copilotPolicy: bySystem('/etc/github-copilot/managed-settings.json', undefined, undefined),
  };
}

/** Where clients keep the servers of a user or of the whole system. */
export function userConfigPaths(machine: Machine): UserPath[] {
  const { platform, home, env } = machine;
  const { applications, xdg, editors, claude, codex, copilot, gemini, claudeManaged, geminiSystem } =
    clientFolders(machine);
  const forks = FORKS.map((editor) => `${applications}/${editor}/User`);
  const store = `${env.LOCALAPPDATA || `${home}/AppData/Local`}/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming`;
  const opencode = [`${xdg}/opencode`, `${home}/.opencode`, env.OPENCODE_CONFIG_DIR || []].flat();
  const named = [
    ...editors.flatMap((folder) => IN_EDITOR_FOLDER.map((file) => `${folder}/${file}`)),
    ...[...editors, ...forks].flatMap((folder) => IN_EDITOR_STORAGE.map((file) => `${folder}/${file}`)),
    `${env.CLAUDE_CONFIG_DIR || home}/.claude.json`,
    ...IN_HOME.map((file) => `${home}/${file}`),
    `${gemini}/settings.json`,
    ...claudeManaged.map((folder) => `${folder}/managed-mcp.json`),
    ...(platform === 'win32' ? [store, applications] : [applications]).map(
      (folder) => `${folder}/Claude/claude_desktop_config.json`,
    ),
    `${copilot}/mcp-config.json`,
    `${codex}/config.toml`,
    `${codex}/agents/*.toml`,
    ...(platform === 'win32' ? [] : ['/etc/codex/config.toml', '/etc/codex/managed_config.toml']),
    platform === 'win32' ? `${applications}/Zed/settings.json` : `${xdg}/zed/settings.json`,
    ...opencode.flatMap((folder) => [`${folder}/opencode.json`, `${folder}/opencode.jsonc`]),
  ];
  const movable: readonly (readonly [string | undefined, ClientId])[] = [
    [
      env.CLINE_MCP_SETTINGS_PATH || `${env.CLINE_DIR || `${home}/.cline`}/data/settings/cline_mcp_settings.json`,
      'cline',
    ],
    [geminiSystem, 'gemini'],
    [env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || `${geminiSystem}/../system-defaults.json`, 'gemini'],
    [env.OPENCODE_CONFIG, 'opencode'],
    [`${claude}/agents/*.md`, 'claude-code'],
    [`${copilot}/agents/*.md`, 'copilot'],
    [`${gemini}/agents/*.md`, 'gemini'],
  ];
  const paths = pathsOn(machine);
  return [
    ...named.map((file) => ({ path: paths.resolve(file) })),
    ...movable.flatMap(([file, client]) => (file ? { path: paths.resolve(file), client } : [])),
  ];
}
