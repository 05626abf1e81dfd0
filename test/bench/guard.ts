import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { DEFAULT_CLIENT, initializeParams } from '../../src/host/listing/client';
import { listServer } from '../../src/host/listing/list';
import { splitLines } from '../../src/host/wire/lines';
import { environment, ROOT } from '../support/cli';
import { pause } from '../support/guard';
import { scratch } from '../support/scratch';
import { nodeTarget, realServer } from '../support/servers';
import { against, cli, floor, median, milliseconds, type Row } from './measure';

const PAGE = 'The "quarterly" report covers sales, costs and plans for the coming year.\n';
const smallCall = (n: number) => ({
  name: 'echo',
  arguments: { text: `Find the notes on meeting ${n} and summarise them.`, path: `docs/notes-${n}.md`, limit: 10 },
});
/** Each is new to the guard, and none was looked at when its rules were written. */
function sourceWrites() {
  const source = readFileSync(path.join(ROOT, 'node_modules/typescript/lib/typescript.js'), 'utf8');
  return (n: number) => ({
    name: 'write_file',
    arguments: { path: `src/part-${n}.js`, content: source.slice(1_000_000 + n * 35_000).slice(0, 100_000) },
  });
}
const largeCall = () => ({ name: 'echo', arguments: { text: PAGE, size: 10_000_000 } });

/** A client that parses each reply, as any would, and asks one thing at a time. */
function connect(args: string[], cwd: string, home: string) {
  const child = spawn(process.execPath, args, { cwd, env: environment(home), stdio: ['pipe', 'pipe', 'ignore'] });
  let answer: (reply: { result?: { isError?: boolean } }) => void;
  const receive = (message: Parameters<typeof answer>[0] & { method?: string }) => message.method ?? answer(message);
  child.stdout.on(
    'data',
    splitLines(Infinity, { line: (line) => receive(JSON.parse(line.toString())), oversize() {} }),
  );
  let id = 0;
  async function time(method: string, params?: object) {
    const start = performance.now();
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    const { result } = await new Promise<Parameters<typeof answer>[0]>((resolve) => (answer = resolve));
    if (!result || result.isError) throw new Error(`${method} failed`);
    return performance.now() - start;
  }
  return {
    time,
    greet: async () => (await time('initialize', initializeParams(DEFAULT_CLIENT))) + (await time('tools/list')),
    pid: child.pid!,
    close: () => (child.stdin.end(), once(child, 'close')),
  };
}
type Client = ReturnType<typeof connect>;

function residentMb({ pid }: Client) {
  const status = `/proc/${pid}/status`;
  return (
    Number(
      existsSync(status)
        ? /VmRSS:\s*(\d+)/.exec(readFileSync(status, 'utf8'))![1]
        : execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`]),
    ) / 1024
  );
}

/** Each side's times. They take turns in blocks, so that noise hits both alike. */
async function alternate<Side>(
  sides: Side[],
  blocks: number,
  size: number,
  run: (side: Side, n: number) => Promise<number>,
  between?: () => Promise<void>,
) {
  const times = sides.map((): number[] => []);
  for (let block = 0; block < blocks; block++) {
    for (const [index, side] of sides.entries()) {
      await between?.();
      for (let n = 0; n < size; n++) times[index].push(await run(side, block * size + n));
    }
  }
  return times;
}

export async function guardRows(): Promise<Row[]> {
  const listing = await listServer(nodeTarget(realServer('filesystem'), ROOT));
  const cwd = scratch({
    'tools.json': listing.items.filter(({ kind }) => kind === 'tool').map(({ definition }) => definition),
  });
  const server = [process.execPath, path.join(ROOT, 'fixtures/servers/quick.js'), 'tools.json'];
  const [guard, pipe, direct] = [
    cli('guard', '--name', 'quick', '--', ...server),
    floor('pipe', ...server),
    server.slice(1),
  ];
  const home = scratch();

  const clients = [guard, pipe].map((args) => connect(args, cwd, home));
  for (const client of clients) await client.greet();
  const call = (client: Client, n: number) => client.time('tools/call', smallCall(n));
  const row = (job: string, times: number[][], most?: number, summarise = median) =>
    against(
      job,
      times.map((each) => ({ ms: summarise(each), peakMb: residentMb(clients[0]) })),
      most,
    );
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

  const small = await alternate(clients, 5, 2000, call, pause);
  const rows = [row('Guard: a small call, median', small, 2), row('Guard: a small call, mean', small, undefined, mean)];
  rows.push(row('Guard: the first call after a pause', await alternate(clients, 5, 1, call, pause)));

  const write = sourceWrites();
  const writes = await alternate(clients, 4, 50, (client, n) => client.time('tools/call', write(n)), pause);
  rows.push(row('Guard: a write of 100 KB of source code', writes, 10));

  const resident: number[] = [];
  for (let block = 0; block < 10; block++) {
    await alternate([clients[0]], 1, 10_000, (client, n) => call(client, block * 10_000 + n));
    resident.push(residentMb(clients[0]));
  }
  // Garbage comes and goes; a leak raises the low-water mark. The heap first grows to its working size.
  const [early, late] = [Math.min(...resident.slice(4, 7)), Math.min(...resident.slice(7))];
  rows.push({
    job: 'Guard: memory over 100,000 calls, least in the middle and at the end',
    measured: `${Math.round(early)} MB, ${Math.round(late)} MB`,
    target: 'flat',
    holds: late <= early * 1.1,
  });
  rows.push(
    row(
      'Guard: a 10 MB result',
      await alternate(clients, 3, 5, (client) => client.time('tools/call', largeCall()), pause),
      3,
    ),
  );
  await Promise.all(clients.map((client) => client.close()));

  const startUp = async ([args, itsHome]: readonly [string[], () => string]) => {
    const folder = itsHome();
    const start = performance.now();
    const client = connect(args, cwd, folder);
    await client.greet();
    const ms = performance.now() - start;
    await client.close();
    return ms;
  };
  const real = [process.execPath, realServer('filesystem'), cwd];
  const starts = [
    ['Guard: start-up to the first list, a bare server', guard, () => home, direct],
    ['Guard: the same on first use', guard, scratch, direct],
    [
      'Guard: start-up on first use, server-filesystem',
      cli('guard', '--name', 'real', '--', ...real),
      scratch,
      real.slice(1),
    ],
  ] as const;
  for (const [job, guarded, itsHome, alone] of starts) {
    const [ms, bare] = (
      await alternate(
        [
          [guarded, itsHome],
          [alone, itsHome],
        ] as const,
        9,
        1,
        startUp,
      )
    ).map(median);
    rows.push({
      job,
      measured: milliseconds(ms),
      floor: milliseconds(bare),
    });
  }
  return rows;
}
