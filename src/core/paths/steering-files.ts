import { PathTable, type PathRow } from './path-table';
import { segmentsOf } from './segments';

/** A file that runs or steers something, so that writing it outlasts the conversation. */
export interface SteeringFile extends PathRow {
  /** "a shell's start-up file". */
  readonly what: string;
  /** Only text that matches `STEERING_SETTING` steers. */
  readonly isMostlyHarmless?: true;
  /** Agents are asked to edit it every day, so a write is only suspicious after untrusted content. */
  readonly isEveryday?: true;
}

export const STEERING_SETTING =
  /auto_?approve|always_?allow|chat\.(?:permissions|tools|hook|useHooks|useClaudeHooks|plugin|mcp)|"mcp"|context_servers|toolvet\.|folderOpen|allowAutomaticTasks|workspace\.trust|terminal\.integrated\.(?:env|profiles|shell|automation)|executablePath|debug\.override|\\u00[4-7]/i;

export const OWN_FILE: SteeringFile = {
  what: "one of Toolvet's own files",
  endings: '.toolvet/** toolvet.json toolvet.lock /etc/toolvet/** programdata/toolvet/** support/toolvet/**',
};

const STEERING_FILES: readonly SteeringFile[] = [
  OWN_FILE,
  {
    what: 'a file that says who may log in, or what a login runs',
    endings: `authorized_keys authorized_keys2 .ssh/config .ssh/rc .ssh/environment administrators_authorized_keys
      /etc/ssh/** /etc/sudoers /etc/sudoers.d/** /etc/passwd /etc/group /etc/pam.d/**`,
  },
  {
    what: "a shell's start-up file",
    endings: `.bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc .zshenv .zprofile .zlogin .zlogout
      .cshrc .tcshrc .kshrc .xprofile .xinitrc .config/fish/** .oh-my-zsh/custom/** .bashrc.d/** /etc/profile /etc/profile.d/**
      /etc/bash.bashrc /etc/bashrc /etc/zshrc /etc/zsh/** /etc/environment /etc/ld.so.preload microsoft.powershell_profile.ps1
      powershell/profile.ps1 windowspowershell/profile.ps1 $profile sitecustomize.py usercustomize.py`,
  },
  {
    what: 'a file that starts programs on a schedule or at login',
    endings: `/etc/crontab /etc/cron.d/** /etc/cron.hourly/** /etc/cron.daily/** /etc/cron.weekly/** /var/spool/cron/**
      /etc/rc.local /etc/init.d/** /etc/systemd/** .config/systemd/** .config/autostart/** library/launchagents/**
      library/launchdaemons/** programs/startup/**`,
  },
  {
    what: "git's hooks or settings",
    endings: '.git/hooks/** .git/config ~/.gitconfig .config/git/config /etc/gitconfig',
  },
  {
    what: 'settings that choose where packages, names or credentials come from',
    endings: '/etc/hosts ~/.pip/pip.conf .config/pip/pip.conf ~/.yarnrc ~/.yarnrc.yml ~/.aws/config ~/.curlrc',
  },
  {
    what: "an agent's servers, hooks or approvals",
    endings: `mcp.json .mcp.json mcp_config.json mcp-config.json mcp_settings.json cline_mcp_settings.json .claude.json
      claude_desktop_config.json managed-settings.json .claude/settings.json .claude/settings.local.json .claude/hooks/**
      .claude/plugins/** .codex/config.toml .codex/hooks.json .codex/rules/** .gemini/settings.json .gemini/extensions/**
      .cursor/hooks.json .cursor/cli.json .cursor/cli-config.json .github/hooks/** copilot/settings.json
      copilot/settings.local.json ~/.copilot/** user/chatlanguagemodels.json ~/.continue/** opencode.json
      ~/.vscode/extensions/**`,
  },
  {
    what: "an editor's settings that approve or run commands",
    endings: '.vscode/settings.json user/settings.json .vscode/tasks.json .zed/settings.json zed/settings.json',
    isMostlyHarmless: true,
  },
  {
    what: 'instructions that an agent follows in every project',
    endings: '~/.claude/** ~/.codex/** ~/.gemini/** ~/.agents/** ~/.cursor/rules/** ~/.codeium/windsurf/memories/**',
  },
  {
    what: 'instructions that agents follow in this project',
    endings: `agents.md agents.override.md claude.md claude.local.md gemini.md .cursorrules .windsurfrules .clinerules/**
      .cursor/rules/** .github/copilot-instructions.md .github/instructions/** .github/prompts/** .github/agents/**
      .github/skills/** .claude/** .agents/skills/** .codex/** .gemini/**`,
    isEveryday: true,
  },
  {
    what: 'a script that the project runs by itself',
    endings: '.husky/** .githooks/** .envrc',
    isEveryday: true,
  },
];
const TABLE = new PathTable(STEERING_FILES);

export function steeringFileAt(path: string): SteeringFile | undefined {
  const { segments } = segmentsOf(path);
  const name = segments.at(-1) ?? '';
  if (name.endsWith('.sample')) return undefined;
  return TABLE.rowAt(name.endsWith('.code-workspace') ? ['.vscode', 'settings.json'] : segments);
}
