// Drives the installed .vsix from outside, as a user would: with real dialogs, Workspace Trust and reloads.
import { resolveCliArgsFromVSCodeExecutablePath } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { _electron, type Page } from 'playwright-core';
import { ROOT } from '../../support/cli';
import { scratch } from '../../support/scratch';
import { startCodeServer } from './code-server';
import type { TestEditor } from './install';
import { newProfile, type Profile } from './profile';

const editor: TestEditor = JSON.parse(process.env.TEST_EDITOR!);

function install({ args, env }: Profile) {
  const [command, ...first] =
    editor.kind === 'desktop'
      ? resolveCliArgsFromVSCodeExecutablePath(editor.executable, { reuseMachineInstall: true })
      : [editor.node, editor.entry];
  const { status, stderr } = spawn.sync(command, [...first, ...args, '--install-extension', process.env.TEST_VSIX!], {
    env,
  });
  if (status !== 0) throw new Error(`The .vsix did not install: ${stderr}`);
}

async function launch(profile: Profile, workspace: string, flags: string[]) {
  if (editor.kind === 'desktop') {
    const args = [...profile.args, ...flags, '--skip-welcome', '--skip-release-notes', workspace];
    const app = await _electron.launch({
      executablePath: editor.executable,
      args,
      env: profile.env as Record<string, string>,
    });
    return { page: await app.firstWindow(), close: () => app.close() };
  }
  const server = await startCodeServer(editor, profile, flags);
  await server.open(workspace);
  return server;
}

/** A copy of the demo workspace. */
export function demoFolder() {
  const folder = path.join(scratch(), 'demo');
  cpSync(path.join(ROOT, 'fixtures/demo'), folder, {
    recursive: true,
    filter: (file) => path.basename(file) !== 'rug-pulled',
  });
  return folder;
}

export class Window {
  private constructor(
    readonly page: Page,
    readonly close: () => Promise<void>,
    readonly home: string,
  ) {}

  /** With `trust`, Workspace Trust is on, and the folder starts in Restricted Mode. */
  static async open(workspace: string, { trust = false, settings = {}, beside = '' } = {}) {
    const profile = newProfile({ 'security.workspace.trust.startupPrompt': 'never', ...settings });
    if (beside)
      cpSync(path.join(ROOT, 'fixtures', beside), path.join(profile.home, 'extensions', beside), { recursive: true });
    install(profile);
    const { page, close } = await launch(profile, workspace, trust ? [] : ['--disable-workspace-trust']);
    page.setDefaultTimeout(90_000);
    const window = new Window(page, close, profile.home);
    await page
      .locator('.activitybar')
      .getByRole('tab', { name: /Toolvet/ })
      .waitFor();
    return window;
  }

  /** A second window on the same workspace. Desktop VS Code would only focus the first. */
  async another() {
    const opened = this.page.waitForEvent('popup');
    await this.page.evaluate('void window.open(location.href)');
    const window = new Window(await opened, this.close, this.home);
    window.page.setDefaultTimeout(90_000);
    await window.status.waitFor();
    return window;
  }

  get dialog() {
    return this.page.locator('.monaco-dialog-box');
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  get status() {
    return this.page.locator('[id$="toolvet.status"]');
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  /** A row of the sidebar, by its accessible label. */
  row(name: string | RegExp) {
    return this.page.locator('.sidebar').getByRole('treeitem', { name });
  }

  problem(text: string | RegExp) {
    return this.page.locator('.markers-panel .monaco-list-row', { hasText: text });
  }

  /** Runs a command from the palette, by keyboard. The palette closes when something else takes the focus, hence the tries. */
  async command(title: string, tries = 15): Promise<void> {
    try {
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('input[type=text]').fill(`>${title}`, { timeout: 5000 });
      await this.quickInput.locator('.monaco-list-row.focused', { hasText: title }).waitFor({ timeout: 5000 });
    } catch (error) {
      if (tries === 1) throw error;
      return this.command(title, tries - 1);
    }
    await this.page.keyboard.press('Enter');
  }

  async answer(button: string) {
    await this.dialog.getByRole('button', { name: button }).click();
  }

  async scanEnded() {
    await this.status.filter({ hasNotText: 'scanning' }).waitFor();
  }

  async reload() {
    const loaded = this.page.waitForEvent('load');
    await this.command('Developer: Reload Window');
    await loaded;
    await this.status.waitFor();
  }

  /** Saved in the folder that TOOLVET_SCREENSHOTS names, if it is set. */
  async screenshot(name: string) {
    if (!process.env.TOOLVET_SCREENSHOTS) return;
    await this.page.waitForTimeout(800);
    await this.page.screenshot({
      path: path.resolve(process.env.TOOLVET_SCREENSHOTS, `${name}.png`),
      animations: 'disabled',
    });
  }
}
