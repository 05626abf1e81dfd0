import { limited, reportRow } from '../../bench/editor';
import { median } from '../../bench/measure';
import { demoFolder, Window } from '../harness/window';

describe('speed', () => {
  it('of activation, as the editor reports it', async () => {
    const window = await Window.open(demoFolder());
    const times: number[] = [];
    for (let round = 0; round < 5; round++) {
      if (round > 0) await window.page.reload();
      await window.status.waitFor();
      await window.command('Developer: Show Running Extensions');
      const row = window.page.locator('.runtime-extensions-editor .extension', { hasText: /Toolvet.*Activation: \d/s });
      const text = await row.innerText();
      times.push(Number(/Activation: (\d+)ms/.exec(text)![1]));
    }
    await window.close();
    reportRow(limited('Activation', median(times), 50));
  });
});
