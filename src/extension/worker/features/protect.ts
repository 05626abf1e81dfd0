import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { version } from '../../../../package.json';
import { LAUNCHER } from '../../../core/config/read-guard';
import { labelText } from '../../../core/encode/label';
import { plainName, plainText } from '../../../core/encode/plain';
import { messageOf, UserError } from '../../../core/errors';
import { counted } from '../../../core/phrases';
import { exposureWarning } from '../../../core/report/status';
import { installLauncher, proveLauncher } from '../../../host/launcher/install';
import { finishRewrite, planRewrite, type RefusedRewrite, type RewritePlan } from '../../../host/protect';
import { textEditsOf } from '../pages';
import type { Services } from '../services';
import { isUnguarded, isWrapped, namesInMessage, type Startable } from '../view/server-traits';
import { askAboutTeammates, recommend } from './teammates';

const MOST_EXPLAINED = 12;

function install({ workspace }: Services): Promise<void> {
  return installLauncher({
    home: homedir(),
    runtime: process.execPath,
    bundles: workspace.window.extension.bundles,
    version,
  });
}

async function explain({ editor }: Services, refused: readonly RefusedRewrite[], failure: string): Promise<void> {
  const [first] = refused;
  if (!first) return;
  const why = ({ reason, instead }: RefusedRewrite): string => `${reason} ${instead}`;
  const message = `${failure} ${namesInMessage(refused.map(({ entry }) => entry))}.`;
  if (refused.length === 1) return void editor.notify('warning', `${message} ${labelText(why(first), 500)}`);
  const detail = refused
    .slice(0, MOST_EXPLAINED)
    .map((each) => `${plainName(each.entry.name)}: ${plainText(why(each))}`);
  const rest = refused.length > detail.length ? [`And ${counted(refused.length - detail.length, 'other')}.`] : [];
  if (await editor.notify('warning', message, 'Show Why'))
    await editor.confirm(message, [...detail, ...rest].join('\n\n'));
}

/** Makes one edit of it all. A file that held other unsaved changes stays unsaved. */
async function apply(
  { workspace, editor }: Services,
  plan: RewritePlan,
  level: 'info' | 'warning',
  done: string,
): Promise<void> {
  const unsaved = await editor.edit(
    plan.files.map(({ config, edits }) => ({
      file: config.location.path,
      text: config.text,
      edits: textEditsOf(config, edits),
    })),
  );
  if (!unsaved) throw new UserError('Nothing was changed: the config changed meanwhile, or is read-only.');
  await finishRewrite(plan);
  await workspace.reread();
  const files = labelText(unsaved.map((file) => workspace.sourceOf(file)).join(', '), 300);
  void (unsaved.length === 0
    ? editor.notify(level, done)
    : editor.notify('warning', `The edit takes effect when you save ${files}.`));
}

async function protect(services: Services, servers: readonly Startable[]): Promise<void> {
  const plan = await planRewrite(
    servers.map(({ entry }) => entry),
    'protect',
    (file) => services.editor.textOf(file),
  );
  void explain(services, plan.refused, 'Toolvet cannot protect');
  const recommendations = plan.entries.length > 0 && (await askAboutTeammates(services, plan));
  if (!recommendations) return;
  await install(services);
  await proveLauncher(homedir());
  // What VS Code holds must be on record before the guard first looks there.
  await services.watch.settled();
  await apply(
    services,
    plan,
    'info',
    `${namesInMessage(plan.entries)} will run through the guard from the next start.`,
  );
  for (const file of recommendations) await recommend(services, file);
}

async function removeGuards(services: Services, servers: readonly Startable[]): Promise<void> {
  const plan = await planRewrite(
    servers.map(({ entry }) => entry),
    'unprotect',
    (file) => services.editor.textOf(file),
  );
  void explain(services, plan.refused, 'Toolvet cannot remove the guard of');
  const exposed = exposureWarning(servers);
  if (plan.entries.length > 0)
    await apply(
      services,
      plan,
      exposed ? 'warning' : 'info',
      `${namesInMessage(plan.entries)} will run without the guard from the next start. ${exposed ?? ''}`.trimEnd(),
    );
}

/**
 * Once a window: after an update of Toolvet or of the editor, for a teammate whose config is guarded already, and for the
 * hook of an agent that runs outside the extension host.
 */
function keepLauncherCurrent(services: Services): void {
  const { workspace, editor } = services;
  let isDone = false;
  workspace.onChange(async () => {
    if (isDone || !workspace.window.isTrusted) return;
    isDone =
      workspace.audit.servers.some(({ entry }) => entry?.guard?.genuine === true || workspace.window.hook === 'on') ||
      existsSync(path.join(homedir(), path.dirname(LAUNCHER)));
    if (isDone)
      await install(services).catch((error: unknown) =>
        editor.notify(
          'error',
          `Guarded MCP servers may not start: Toolvet could not update its launcher. ${labelText(messageOf(error), 300)}`,
        ),
      );
  });
}

export function registerProtection(services: Services): void {
  const { workspace, editor } = services;
  let isBusy = false;
  const register = (name: string, removes: boolean, prompt?: string): void =>
    services.command(name, async (invocation) => {
      if (!workspace.window.isTrusted)
        throw new UserError('In Restricted Mode, Toolvet neither adds nor removes a guard.');
      // The second click of a double click.
      if (isBusy) return;
      isBusy = true;
      try {
        const fits = removes ? isWrapped : isUnguarded;
        const ids = prompt && (invocation.ids ?? [(await services.chooseServer({}, prompt, fits))?.id]);
        const servers = (await workspace.settled()).servers.filter(fits).filter(({ id }) => !ids || ids.includes(id));
        if (servers.length > 0) await (removes ? removeGuards : protect)(services, servers);
        else if (!ids) void editor.notify('info', `There is no ${removes ? '' : 'un'}guarded MCP server here.`);
      } finally {
        isBusy = false;
      }
    });
  register('protect', false, 'The server to protect');
  register('protectAll', false);
  register('removeGuard', true, 'The server whose guard to remove');
  register('removeAllGuards', true);
  keepLauncherCurrent(services);
}
