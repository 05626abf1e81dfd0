import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { demoFolder, Window } from '../harness/window';

describe('two windows on one workspace', () => {
  const folder = demoFolder();
  let first: Window;
  after(() => first?.close());

  async function rescan(window: Window, expected: RegExp, { asks = false } = {}) {
    await window.page.bringToFront();
    await window.command('Toolvet: Rescan All Servers');
    if (asks) await window.answer('Allow');
    await window.row(expected).waitFor();
    await window.status.filter({ hasNotText: 'scanning' }).waitFor();
  }

  it('share consent and the fingerprints taken so far, and each warns of a change', async () => {
    first = await Window.open(folder);
    await rescan(first, /^currency, no findings/, { asks: true });
    // A reload makes the editor write its workspace state.
    await first.reload();
    const second = await first.another();

    writeFileSync(path.join(folder, 'rug-pulled'), '');
    await rescan(second, /^currency, changed/);
    await rescan(first, /^currency, changed/);
  });
});
