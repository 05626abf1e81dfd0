import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { LAUNCHER } from '../../core/config/read-guard';
import { labelText } from '../../core/encode/label';
import { messageOf } from '../../core/errors';
import type { Toolvet } from '../toolvet';

async function install(context: vscode.ExtensionContext): Promise<void> {
  const { installLauncher } = await import('../../host/launcher/install');
  await installLauncher({
    home: homedir(),
    runtime: process.execPath,
    bundles: context.asAbsolutePath('dist'),
    version,
  });
}

/** Throws a UserError unless the launcher is in place and starts. */
export async function readyLauncher(context: vscode.ExtensionContext): Promise<void> {
  await install(context);
  await (await import('../../host/launcher/install')).proveLauncher(homedir());
}

/** Once a window: after an update of Toolvet or of the editor, and for a teammate whose config is guarded already. */
export function keepLauncherCurrent({ context, workspace }: Toolvet): void {
  const listener = workspace.onDidAudit(({ servers }) => {
    const isNeeded =
      servers.some(({ entry }) => entry?.guard?.genuine) || existsSync(path.join(homedir(), path.dirname(LAUNCHER)));
    if (!vscode.workspace.isTrusted || !isNeeded) return;
    listener.dispose();
    install(context).catch((error: unknown) =>
      vscode.window.showErrorMessage(
        `Guarded MCP servers may not start: Toolvet could not update its launcher. ${labelText(messageOf(error), 300)}`,
      ),
    );
  });
  context.subscriptions.push(listener);
}
