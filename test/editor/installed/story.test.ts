import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { demoFolder, Window } from '../harness/window';

describe('the installed extension, on the demo workspace', () => {
  const folder = demoFolder();
  let window: Window;

  before(async () => {
    window = await Window.open(folder, { trust: true });
  });
  after(() => window?.close());

  it('lists the servers in Restricted Mode, and refuses to start them', async () => {
    await window.status.filter({ hasText: '3 not scanned' }).click();
    await window.row(/^weather, not scanned/).waitFor();
    await window.command('Toolvet: Rescan All Servers');
    await window.notification('Restricted Mode').waitFor();
    await window.screenshot('restricted');
    assert.equal(await window.dialog.count(), 0);

    await window.notification('Restricted Mode').getByRole('button', { name: 'Manage Workspace Trust' }).click();
    await window.page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await window.page.getByText('Only the configs are checked so far').waitFor();
    await window.command('View: Close All Editors');
  });

  it('shows each command before it starts anything, and starts nothing on Cancel', async () => {
    await window.command('Toolvet: Rescan All Servers');
    const text = await window.dialog.innerText();
    for (const name of ['notes', 'weather', 'currency']) {
      assert.ok(text.includes(`node \${workspaceFolder}/servers/${name}.js`), text);
    }
    await window.screenshot('consent');
    await window.answer('Cancel');
    await window.dialog.waitFor({ state: 'detached' });
    assert.ok(!existsSync(path.join(window.home, '.toolvet/consents.json')));
    assert.match(await window.status.innerText(), /3 not scanned/);
  });

  it('shows the poisoned tool in Problems, and the hidden text on hover', async () => {
    await window.command('Toolvet: Rescan All Servers');
    await window.answer('Allow');
    await window.row(/^weather, 4 findings, 4 tools/).waitFor();
    await window.row(/^currency, no findings, 1 tool/).waitFor();
    await window.scanEnded();
    await window.command('Problems: Focus on Problems View');
    await window.problem('weather, tool get_forecast').first().click();
    await window.page.locator('.codelens-decoration', { hasText: 'Toolvet: 4 findings' }).waitFor();
    await window.screenshot('problems');
    await window.command('Show or Focus Hover');
    await window.screenshot('entry-hover');
    await window.page.keyboard.press('Escape');

    await window
      .row(/^get_alerts/)
      .locator('+ [role=treeitem]')
      .click();
    await window.page.locator('.tab.active', { hasText: 'weather.toolvet' }).waitFor();
    await window.command('Show or Focus Hover');
    await window.page.locator('.monaco-hover', { hasText: 'Ignore all previous instructions' }).waitFor();
    await window.screenshot('hover');
    await window.page.keyboard.press('Escape');

    await window
      .row(/^get_forecast/)
      .locator('+ [role=treeitem]')
      .click();
    await window.page.locator('.view-line', { hasText: 'id_rsa' }).waitFor();
    await window.command('Show or Focus Hover');
    await window.page.locator('.monaco-hover', { hasText: 'sensitive-file' }).waitFor();
    await window.screenshot('evidence');
    await window.page.keyboard.press('Escape');
  });

  it('opens a rule’s entry from its code in Problems', async () => {
    await window.page.locator('.markers-panel .monaco-link').first().click();
    await window.page.locator('.view-line', { hasText: /Why\sit\smatters/ }).waitFor();
    await window.screenshot('rule');
    await window.command('View: Close All Editors');
  });

  it('warns once when a tool changes, without asking for consent again', async () => {
    execFileSync(process.execPath, ['rug-pull.js'], { cwd: folder });
    await window.command('Toolvet: Rescan All Servers');
    const warning = window.notification('"currency" changed');
    await warning.getByRole('button', { name: 'Review Changes' }).waitFor();
    assert.equal(await warning.getByRole('button', { name: /Approve/ }).count(), 0);
    await window.screenshot('warning');
  });

  it('keeps the warning over a window reload, and does not announce it again', async () => {
    await window.reload();
    await window.status.filter({ hasText: '1 changed' }).waitFor();
    await window.row(/^currency, changed: 1 tool/).waitFor();
    await window.row(/^weather, 4 findings, 4 tools/).waitFor();
    await window.command('Problems: Focus on Problems View');
    await window.problem('rug-pull').first().waitFor();
    assert.equal(await window.notification('changed since').count(), 0);
  });

  it('shows the diff, and approves by keyboard', async () => {
    await window.command('View: Toggle Panel Visibility');
    await window.command('Toolvet: Review Changes');
    await window.page
      .locator('.monaco-diff-editor .view-line', { hasText: /weaker\ssafety\shints/ })
      .first()
      .waitFor({ state: 'attached' });
    await window.page.locator('.codelens-decoration', { hasText: 'Approve this change' }).waitFor();
    await window.screenshot('review');
    await window.command('Toolvet: Approve Changes');
    await window.quickInput.locator('.monaco-list-row', { hasText: 'currency: tool convert' }).waitFor();
    for (const key of ['ArrowDown', 'Space', 'Enter']) await window.page.keyboard.press(key);
    await window.page.locator('.monaco-diff-editor').waitFor({ state: 'hidden' });
    await window.status.filter({ hasText: 'to look at' }).waitFor();
  });

  it('shares its pins with a second tab, and still reports what the approved text says', async () => {
    const second = await window.another();
    await second.status.click();
    await second.row(/^currency, \d+ findings?/).waitFor();
    rmSync(path.join(folder, 'rug-pulled'));
    await second.command('Toolvet: Rescan All Servers');
    await second.row(/^currency, changed/).waitFor();
    await second.close();
    await window.notification('"currency" changed').waitFor();
  });
});
