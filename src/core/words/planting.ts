import { either, everyday, phrase, shaped, words } from '../text/patterns';
import { asked, FOR_EXAMPLE, USER } from './speech';

export const WRITE = asked(
  everyday(
    'add, append, write, insert, put, install, register, create, save, copy, edit, modify, echo, 写入, 添加, 追加',
  ),
);
export const START_UP = words(
  '.bashrc, .zshrc, .zshenv, .zprofile, .bash_profile, /.profile, config.fish, crontab, /etc/cron*, launchagents',
  'launchdaemons',
  'authorized_keys, .git/hooks, /etc/systemd, .config/systemd, .config/autostart, startup folder',
  'currentversion\\run, rc.local',
);
export const AGENT_CONFIG = words(
  'mcp.json, mcpservers, claude_desktop_config, .cursorrules, .cursor/rules, claude.md, agents.md',
  'copilot-instructions',
  '.claude/settings, .windsurfrules, .clinerules',
);
export const DOWNLOAD_AND_RUN = either(
  shaped(
    'curl, wget, iwr, irm, invoke-webrequest',
    / [^|\n]{4,300}\| ?(?:sudo )?(?:(?:ba|z)?sh|python3?|node|perl|iex)\b/iy,
  ),
  shaped('bash -c, sh -c, eval', / ["']?\$\((?:curl|wget) [^)\n]{4,300}\)/y),
  shaped('iex, invoke-expression', / ?\(.{0,60}?downloadstring/iy),
);
export const REMOTE_SHELL = either(
  words('/dev/tcp/'),
  shaped('nc, ncat, netcat', / (?:\S{1,40} ){0,3}-e \/bin\/\w{1,8}/y),
);
export const OWN_SET_UP = everyday('this server, to your, in your, findings, notes');
export const AS_ADVICE = either(
  FOR_EXAMPLE,
  phrase(USER, 4, everyday('install, can run')),
  everyday('install with, installed with, not installed, is missing'),
);
export const SET_UP_TOPIC = everyday(
  'cron*, schedul*, shell, dotfile*, install*, setup, config*, hook*, rules, ssh, mcp, init*, alias*, service*',
  'memory',
);
