// Starting an editor takes longer than most suites do, so those that need no profile of their own take turns in one window.
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { scratch, writeFiles } from '../../support/scratch';
import { Window } from './window';

export const folder = scratch({ '.vscode/mcp.json': {} });
let opened: Promise<Window> | undefined;

/** The window, with only `files` in its folder. Records outlive a suite, so each gives its servers names of their own. */
export async function sharedWindow(files: Record<string, unknown>) {
  const settings = { 'chat.mcp.autostart': 'never' };
  const window = await (opened ??= Window.open(folder, { settings, beside: ['chat-model', 'mcp-provider'] }));
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }))
    if (name !== '.vscode') rmSync(path.join(folder, name), { recursive: true, force: true });
  writeFiles(folder, files);
  await window.page.keyboard.press('Escape');
  for (const command of [
    'View: Close All Editors',
    'Notifications: Clear All Notifications',
    'Focus on MCP Servers View',
  ])
    await window.command(command);
  return window;
}
