import { setTimeout as delay } from 'node:timers/promises';
import { limited, reportRow } from '../../bench/editor';
import { median } from '../../bench/measure';
import { tool, until } from '../../support/servers';
import { configured, heldTools, resetClient, startInEditor } from '../harness/client';
import { toolvet } from '../harness/inside';

const watched = () => toolvet().workspace.audit.servers.find(({ entry }) => !entry);

async function patiently(check: () => unknown) {
  while (!check()) await delay(50);
}

describe('the speed of the watch', function () {
  this.timeout(900_000);
  beforeEach(resetClient);

  // The editor itself takes minutes to validate the schemas of 10,000 tools.
  for (const count of [50, 1000]) {
    it(`with ${count} tools`, async () => {
      const others = Array.from({ length: count - 1 }, (_, index) =>
        tool(`job_${index}`, `Lists the orders of shop ${index}.`),
      );
      const server = await configured(`many${count}`, { tools: [tool('buy'), ...others], announce: true });
      await startInEditor(`many${count}`, () => heldTools().length > 0);
      await patiently(() => watched()?.tools === count);
      const size = `${count.toLocaleString('en')} tools`;

      let longest = 0;
      for (const text of ['One.', 'Two.', 'Three.']) {
        await delay(2000);
        server.change({ tools: [tool('buy', text), ...others] });
        await patiently(() => heldTools().some(({ description }) => description === text));
        const start = performance.now();
        await until(() => watched()?.changes.some(({ item }) => JSON.stringify(item.definition).includes(text)));
        longest = Math.max(longest, performance.now() - start);
      }
      reportRow(limited(`Change in the editor’s tools to warning, ${size}`, longest, 2000));

      const tools = editorTools([]);
      const looks = Array.from({ length: 51 }, () => {
        const start = performance.now();
        editorTools(tools);
        return performance.now() - start;
      });
      reportRow(limited(`One look at the editor’s unchanged tools, ${size}`, median(looks), 10));
    });
  }
});
