import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { limited, reportRow } from '../../bench/editor';
import { median } from '../../bench/measure';
import { scratch } from '../../support/scratch';
import { scriptedServer, tool } from '../../support/servers';
import { openAgent } from '../harness/agent';

describe('the hook in VS Code’s own agent', () => {
  it('is timed by the agent’s own log', async () => {
    const server = scriptedServer({ tools: [{ ...tool('convert'), annotations: { readOnlyHint: true } }] });
    const folder = scratch({ '.vscode/mcp.json': { servers: { currency: server.entry } } });
    const agent = await openAgent(folder);
    for (let turn = 0; turn < 11; turn++) {
      for (const [name, input] of [
        ['convert', { amount: turn }],
        ['list_dir', { path: folder }],
      ] as const) {
        await agent.call(name, input);
        await agent.outcome();
      }
    }
    await agent.close();
    const logs = path.join(agent.window.home, 'editor/logs');
    const file = readdirSync(logs, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith('Hooks.log'))!;
    const times = [...readFileSync(path.join(logs, file), 'utf8').matchAll(/Completed .* in (\d+)ms/g)].map(([, ms]) =>
      Number(ms),
    );
    const nth = (offset: number) => median(times.filter((_, index) => index % 4 === offset));
    for (const [offset, what, most] of [
      [0, 'an MCP call', 100],
      [2, 'a built-in call', 15],
    ] as const) {
      reportRow(limited(`Hook: before ${what}`, nth(offset), most));
      reportRow(limited(`Hook: after ${what}`, nth(offset + 1), most));
    }
  });
});
