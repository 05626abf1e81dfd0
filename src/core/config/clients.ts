import type { JsonPath } from '../json';

/**
 * - `editor`: `${input:id}`, `${workspaceFolder}`, `${userHome}`, `${config:key}` and the like
 * - `env`: `${env:X}`
 * - `braced`: `${X}` and `${X:-default}`
 * - `bare`: `$X`
 * - `file`: `${file:path}`
 * - `opencode`: `{env:X}` and `{file:path}`
 * - `plugin`: `${CLAUDE_PLUGIN_ROOT}`, `${extensionPath}`, `${user_config.key}` and the like
 */
export type Syntax = 'editor' | 'env' | 'braced' | 'bare' | 'file' | 'opencode' | 'plugin';

export interface Client {
  readonly title: string;
  /** How the paths of its files end. */
  readonly files?: readonly string[];
  /** The same, for files that hold other settings too and so need no MCP part. */
  readonly settingsFiles?: readonly string[];
  /** Folders of Markdown files whose front matter can hold servers. */
  readonly agentFolders?: readonly string[];
  /** Top-level keys that give its settings file away under any name. */
  readonly signs?: readonly string[];
  readonly syntax: readonly Syntax[];
  /** What it calls a `url` with no `type`. It tries Streamable HTTP first all the same. */
  readonly untypedUrl?: 'sse';
  /** The types for which it contacts the URL of an entry that has a command too, where that is not every remote type. */
  readonly urlBeatsCommand?: RegExp;
  /** How it spells a Streamable HTTP entry, where that is not `"type": "http"` with `url`. */
  readonly http?: { readonly type?: string; readonly key?: string };
  /** Which of its own variables a server inherits, where that is not all of them. */
  readonly inherits?: 'basics' | 'codex' | 'gemini';
  readonly appendsPath?: boolean;
  /** A leading `~` is plain text to it. */
  readonly keepsTilde?: boolean;
  readonly ignoresEnvFile?: boolean;
  /** It loads the nearest `.env` into its own environment. */
  readonly loadsDotenv?: boolean;
  /** It starts the user's own servers in the open project, not in the home folder. */
  readonly startsInProject?: boolean;
  /** Which of `"disabled": true` and `"enabled": false` keep it from starting an entry. */
  readonly offSwitches?: readonly ('disabled' | 'enabled')[];
}

const TABLE = {
  vscode: {
    title: 'VS Code',
    files: ['/.vscode/mcp.json', '/User/mcp.json'],
    settingsFiles: ['.code-workspace', 'devcontainer.json', '/User/settings.json', '/.vscode/settings.json'],
    signs: ['folders', 'customizations'],
    syntax: ['editor', 'env'],
    urlBeatsCommand: /^http$/,
    appendsPath: true,
  },
  'claude-code': {
    title: 'Claude Code',
    files: ['/.mcp.json', '/managed-mcp.json'],
    settingsFiles: ['/.claude.json'],
    agentFolders: ['/.claude/agents/'],
    signs: ['numStartups'],
    syntax: ['plugin', 'braced'],
    startsInProject: true,
  },
  'claude-desktop': {
    title: 'Claude Desktop',
    settingsFiles: ['/claude_desktop_config.json'],
    syntax: [],
    inherits: 'basics',
  },
  cursor: { title: 'Cursor', files: ['/.cursor/mcp.json'], syntax: ['editor', 'env', 'plugin'] },
  windsurf: {
    title: 'Windsurf',
    files: ['/mcp_config.json'],
    syntax: ['env', 'file'],
    http: { key: 'serverUrl' },
    offSwitches: ['disabled'],
  },
  cline: {
    title: 'Cline',
    files: ['/cline_mcp_settings.json'],
    syntax: [],
    inherits: 'basics',
    offSwitches: ['disabled'],
  },
  roo: {
    title: 'Roo Code',
    files: ['/.roo/mcp.json', '/mcp_settings.json'],
    syntax: ['env'],
    http: { type: 'streamable-http' },
    inherits: 'basics',
    offSwitches: ['disabled'],
  },
  gemini: {
    title: 'Gemini CLI',
    settingsFiles: [
      '/.gemini/settings.json',
      '/gemini-cli/settings.json',
      '/GeminiCli/settings.json',
      '/system-defaults.json',
    ],
    agentFolders: ['/.gemini/agents/'],
    signs: ['context', 'contextFileName', 'selectedAuthType', 'coreTools', 'general'],
    syntax: ['plugin', 'braced', 'bare'],
    untypedUrl: 'sse',
    urlBeatsCommand: /^/,
    http: { key: 'httpUrl' },
    inherits: 'gemini',
    keepsTilde: true,
    ignoresEnvFile: true,
    loadsDotenv: true,
    startsInProject: true,
  },
  zed: {
    title: 'Zed',
    settingsFiles: ['/.zed/settings.json', '/zed/settings.json', '/Zed/settings.json'],
    syntax: [],
    offSwitches: ['enabled'],
  },
  codex: {
    title: 'Codex',
    settingsFiles: ['.toml'],
    syntax: ['plugin'],
    inherits: 'codex',
    keepsTilde: true,
    ignoresEnvFile: true,
    startsInProject: true,
    offSwitches: ['enabled'],
  },
  copilot: {
    title: 'Copilot CLI',
    files: ['/.github/mcp.json', '/mcp-config.json'],
    agentFolders: ['/.github/agents/', '/.copilot/agents/'],
    syntax: ['plugin', 'braced'],
    startsInProject: true,
  },
  opencode: {
    title: 'opencode',
    settingsFiles: ['/opencode.json', '/opencode.jsonc'],
    syntax: ['opencode'],
    http: { type: 'remote' },
    startsInProject: true,
    offSwitches: ['disabled', 'enabled'],
  },
  kiro: { title: 'Kiro', files: ['/.kiro/settings/mcp.json'], syntax: ['braced'], offSwitches: ['disabled'] },
  unknown: {
    title: 'this file’s client',
    syntax: ['editor', 'env', 'plugin', 'braced'],
    appendsPath: true,
    offSwitches: ['disabled', 'enabled'],
  },
} satisfies Record<string, Client>;

export type ClientId = keyof typeof TABLE;
export const CLIENTS: Readonly<Record<ClientId, Client>> = TABLE;

/** Where a map of servers can stand, and whose it is in a file of unknown name. `*` is a project's folder. */
export const SERVER_MAPS: readonly { readonly path: JsonPath; readonly client: ClientId }[] = [
  { path: ['servers'], client: 'vscode' },
  { path: ['mcpServers'], client: 'unknown' },
  { path: ['mcp', 'servers'], client: 'vscode' },
  { path: ['mcp.servers'], client: 'vscode' },
  { path: ['settings', 'mcp', 'servers'], client: 'vscode' },
  { path: ['settings', 'mcp.servers'], client: 'vscode' },
  { path: ['customizations', 'vscode', 'mcp', 'servers'], client: 'vscode' },
  { path: ['projects', '*', 'mcpServers'], client: 'claude-code' },
  { path: ['powers', 'mcpServers'], client: 'kiro' },
  { path: ['context_servers'], client: 'zed' },
  { path: ['mcp_servers'], client: 'codex' },
  { path: ['mcp'], client: 'opencode' },
];
