// Drives the installed .vsix from outside, as a user would: with real dialogs, Workspace Trust and reloads.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { _electron, type Page } from 'playwright-core';
import { ROOT } from '../../support/cli';
import { scratch, writeFiles } from '../../support/scratch';
import { startCodeServer } from './code-server';
import type { TestEditor } from './install';
import { newProfile, type Profile } from './profile';

const editor: TestEditor = JSON.parse(process.env.TEST_EDITOR!);
const WAIT_MS = 1000 * Number(process.env.TEST_WAIT_SECONDS ?? 90);

export const openWindows = new Set<Window>();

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

interface Options {
  /** For the folder of the user's settings. */
  userFiles?: Record<string, unknown>;
  /** Turns Workspace Trust on, so that the folder starts in Restricted Mode. */
  trust?: boolean;
  settings?: Record<string, unknown>;
  /** Extensions in fixtures/ to install as well. */
  beside?: string | string[];
}

export class Window {
  private constructor(
    readonly page: Page,
    private readonly end: () => Promise<void>,
    readonly home: string,
  ) {
    page.setDefaultTimeout(WAIT_MS);
    openWindows.add(this);
  }

  /** For a new user, who has just installed the extension. */
  static async open(workspace: string, options: Options = {}) {
    const profile = newProfile({ 'security.workspace.trust.startupPrompt': 'never', ...options.settings });
    const extensions = path.join(profile.home, 'extensions');
    cpSync(process.env.TEST_EXTENSIONS!, extensions, { recursive: true });
    for (const name of [options.beside ?? []].flat())
      cpSync(path.join(ROOT, 'fixtures', name), path.join(extensions, name), { recursive: true });
    writeFiles(path.join(profile.home, 'editor/User'), options.userFiles ?? {});
    return Window.start(profile, workspace, options);
  }

  static async start(profile: Profile, workspace: string, { trust = false }: Options = {}) {
    const start = async () => {
      const { page, close } = await launch(profile, workspace, trust ? [] : ['--disable-workspace-trust']);
      const window = new Window(page, close, profile.home);
      await page
        .locator('.activitybar')
        .waitFor({ timeout: 180_000 })
        .catch(async (error) => {
          await window.close();
          throw error;
        });
      return window;
    };
    // Only the editor's own start gets a second try. It comes before any code of ours runs.
    const window = await start().catch((error) => {
      console.log(`The editor did not start, and is started once more: ${error.message}`);
      return start();
    });
    await window.page
      .locator('.activitybar')
      .getByRole('tab', { name: /Toolvet/ })
      .waitFor({ timeout: 180_000 });
    return window;
  }

  async close() {
    if (openWindows.delete(this)) await this.end();
  }

  /** A second window on the same workspace. Desktop VS Code would only focus the first. */
  async another() {
    const opened = this.page.waitForEvent('popup');
    await this.page.evaluate('void window.open(location.href)');
    const page = await opened;
    const window = new Window(page, () => page.close(), this.home);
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

  /** The sidebar's rows that are in view, indented by level. */
  rows() {
    return this.page
      .locator('.sidebar [role=treeitem]')
      .evaluateAll((rows) =>
        rows
          .sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
          .map((row) => '  '.repeat(Number(row.ariaLevel) - 1) + row.ariaLabel),
      );
  }

  /** Clicks one of the buttons that a row shows under the pointer. The editor drops a click while it redraws the tree. */
  async onRow(name: string | RegExp, button: string | RegExp) {
    await this.row(name).hover();
    await this.page.waitForTimeout(1000);
    await this.page.locator('.sidebar .monaco-progress-container.active').first().waitFor({ state: 'detached' });
    await this.row(name).hover();
    await this.row(name).getByRole('button', { name: button }).click();
  }

  lens(title: string | RegExp) {
    return this.page.locator('.codelens-decoration a', { hasText: title }).first();
  }

  problem(text: string | RegExp) {
    return this.page.locator('.markers-panel .monaco-list-row', { hasText: text });
  }

  /** Runs a command from the palette. The palette closes when something else takes the focus, hence the tries. */
  async command(title: string, tries = 15): Promise<void> {
    try {
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('input[type=text]').fill(`>${title}`, { timeout: 5000 });
      const chosen = this.quickInput.locator('.monaco-list-row.focused:visible', { hasText: title });
      await chosen.dispatchEvent('click', {}, { timeout: 5000 });
    } catch (error) {
      if (tries === 1) throw error;
      return this.command(title, tries - 1);
    }
  }

  /** In code-server, settings of machine scope are the remote machine's. */
  changeSettings(settings: object) {
    const file = path.join(this.home, 'editor', editor.kind === 'desktop' ? 'User' : 'Machine', 'settings.json');
    const before = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
    writeFiles(path.dirname(file), { 'settings.json': { ...before, ...settings } });
  }

  async answer(button: string) {
    await this.dialog.getByRole('button', { name: button }).click();
  }

  async type(prompt: string, answer: string) {
    await this.quickInput.getByText(prompt).first().waitFor();
    await this.quickInput.locator('.quick-input-box input').fill(answer);
    await this.page.keyboard.press('Enter');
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
