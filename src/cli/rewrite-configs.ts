import { homedir } from 'node:os';
import type { Command } from 'commander';
import { version } from '../../package.json';
import { terminalText } from '../core/encode/terminal';
import { UserError } from '../core/errors';
import { counted } from '../core/phrases';
import { exposureWarning } from '../core/report/status';
import { rewriteText } from '../core/report/text-rewrite';
import { saveConfig } from '../host/config/save';
import { readText } from '../host/files';
import { isTracked } from '../host/git';
import { installLauncher, proveLauncher } from '../host/launcher/install';
import { displayPath } from '../host/paths';
import { finishRewrite, planRewrite, textAfter, type RewritePlan } from '../host/protect';
import { Dialogue } from './review/dialogue';
import { repeated } from './scan/options';
import { logRecorded, recordedAudit } from './scan/recorded-audit';
import { collectSources } from './scan/sources';
import { terminalOf } from './terminal';

type Action = Parameters<typeof planRewrite>[1];

interface Flags {
  readonly yes?: boolean;
  readonly user?: boolean;
  readonly server?: readonly string[];
}

function say(hostile: string): void {
  process.stdout.write(`${terminalText(hostile, Infinity)}\n`);
}

async function show({ files }: RewritePlan, action: Action): Promise<void> {
  for (const plan of files) {
    const { path } = plan.config.location;
    process.stdout.write(rewriteText(displayPath('.', path), plan.config, textAfter(plan), terminalOf(process.stdout)));
    if (action === 'protect' && (await isTracked(path)))
      say('Git tracks this file. Once you commit the edit, these servers start only for those who have Toolvet.');
  }
}

async function warnOfExposure({ entries }: RewritePlan): Promise<void> {
  const { servers } = await recordedAudit({ user: true, everywhere: true });
  const warning = exposureWarning(servers.filter(({ id }) => entries.some((entry) => entry.id === id)));
  if (warning) say(warning);
}

async function agrees(): Promise<boolean> {
  const dialogue = new Dialogue();
  return dialogue.agrees('Make this edit?').finally(() => dialogue.close());
}

async function rewrite(action: Action, paths: readonly string[], { yes, ...flags }: Flags): Promise<number> {
  const { servers, gaps, notes } = await collectSources({ ...flags, paths, command: [], offline: true });
  for (const note of notes) say(`note: ${note}`);
  const entries = servers.flatMap(({ entry, typed }) =>
    entry && !typed && (action === 'unprotect' || !entry.disabled) ? entry : [],
  );
  if (entries.length + gaps.length === 0 && paths.length > 0)
    throw new UserError('No config with an enabled MCP server was found.');
  const plan = await planRewrite(entries, action, (file) => readText(file));
  await show(plan, action);
  if (action === 'unprotect' && plan.entries.length > 0) await warnOfExposure(plan);
  for (const { entry, reason, instead } of plan.refused)
    say(`Cannot ${action} ${entry.name} (${displayPath('.', entry.file.path)}). ${reason} ${instead}`);
  for (const { server, source, reason } of gaps) say(`Cannot read ${server ?? source}. ${reason}`);
  const code = plan.refused.length + gaps.length > 0 ? 2 : 0;
  if (plan.files.length > 0 && !yes && !(await agrees())) throw new UserError('Nothing was changed.');
  // Also with nothing to edit: a teammate's config is guarded already, and lacks only the launcher.
  if (action === 'protect') {
    await installLauncher({ home: homedir(), runtime: process.execPath, bundles: __dirname, version });
    await proveLauncher(homedir());
  }
  for (const file of plan.files) await saveConfig(file.config, textAfter(file));
  await finishRewrite(plan);
  await logRecorded(plan.entries);
  say(
    plan.entries.length > 0
      ? `${counted(plan.entries.length, 'server')} will run ${action === 'protect' ? 'through' : 'without'} the guard from the next start.`
      : `Nothing was changed${entries.length + gaps.length === 0 ? ': no enabled MCP server was found' : code === 0 ? `: ${action === 'protect' ? 'every' : 'no'} server has a guard` : ''}.`,
  );
  return code;
}

export function defineRewrite(command: Command, action: Action): void {
  command
    .argument('[PATH...]', 'a config file or a folder (default: the configs of this folder)')
    .option('-y, --yes', 'make the edit without asking')
    .option('--user', 'add the user-level configs')
    .option('--server <name>', 'only this server (may be repeated)', repeated)
    .addHelpText('after', '\nExit codes: 0 done; 2 an entry was left as it is, or a usage error.')
    .action(async (paths: string[], flags: Flags) => {
      process.exitCode = await rewrite(action, paths, flags);
    });
}
