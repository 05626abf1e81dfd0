import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { packageExtension } from '../../scripts/package';
import { readCorpus, type Server } from '../../scripts/training/corpus';
import { scratch } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { catalogue, plainTool, times, tools } from './inputs';
import { against, cli, floor, milliseconds, timeProcesses, type Row } from './measure';

export function startRows(): Row[] {
  const entry = (index: number) => ({
    command: 'npx',
    args: ['-y', `server-number-${index}`],
    env: { API_KEY: '${input:key}' },
  });
  const cwd = scratch({
    '.vscode/mcp.json': { servers: times(10, (index) => [`s${index}`, entry(index)]) },
    'one.json': { tools: tools(20) },
  });
  const [bare, help, offline, listing] = timeProcesses(
    [['-e', '0'], cli('--help'), cli('scan', '--offline'), cli('scan', 'one.json')],
    { cwd, runs: 31 },
  );
  return [
    against('`--help`', [help, bare]),
    against('`scan --offline`, 10 servers', [offline, bare]),
    against('`scan` of a saved listing of 20 hard tools', [listing, bare]),
  ];
}

export function liveRows(): Row[] {
  const servers = times(10, (index) => [
    `s${index}`,
    scriptedServer({ tools: tools(16, index * 16), startDelayMs: 1000 }).entry,
  ]);
  const cwd = scratch({ 'mcp.json': { servers } });
  return [
    against(
      '`scan` of ten servers that take 1 s to start',
      timeProcesses([cli('scan', '--yes'), floor('list')], { cwd, runs: 5 }),
      1.3,
    ),
  ];
}

function listingFiles(servers: readonly Server[]) {
  return times(servers.length, (index) => [
    `servers/s${index}.json`,
    JSON.stringify({
      tools: servers[index].items.filter(({ kind }) => kind === 'tool').map((item) => item.definition),
    }),
  ]);
}

function realRows(folder: string): Row[] {
  const { ordinary, captures } = readCorpus(folder);
  const time = (servers: readonly Server[], ...options: string[]) =>
    timeProcesses([cli('scan', ...options, 'servers'), floor('hash', 'servers')], {
      cwd: scratch(listingFiles(servers)),
      runs: 11,
    });
  return [
    against('`scan --separate`, the ordinary tools of the corpus', time(ordinary, '--separate'), 5),
    against(`\`scan\` of ${captures.length} current servers’ listings`, time(captures), 3),
  ];
}

export function catalogueRows(corpus?: string): Row[] {
  const separate = (files: Record<string, string>) =>
    timeProcesses([cli('scan', '--separate', 'servers'), floor('hash', 'servers')], { cwd: scratch(files), runs: 11 });
  const cwd = scratch(catalogue(100, 100));
  const formats = ['json', 'sarif', 'html'];
  const [base, ...reports] = timeProcesses(
    [floor('hash', 'servers'), ...formats.map((format) => cli('scan', 'servers', '--format', format))],
    { cwd, runs: 3 },
  );
  return [
    ...(corpus ? realRows(corpus) : []),
    against('`scan --separate`, 1,000 files of 10 hard tools', separate(catalogue(1000, 10))),
    ...formats.map((format, index) =>
      against(`\`scan --format ${format}\`, 10,000 hard tools together`, [reports[index], base]),
    ),
  ];
}

function pinRowsOn(input: string, files: Record<string, string>): Row[] {
  const cwd = scratch(files);
  const before = () => rmSync(path.join(cwd, 'toolvet.lock'), { force: true });
  const [base, pin] = timeProcesses([floor('hash', 'servers'), cli('pin', 'servers')], { cwd, runs: 5, before });
  const [check] = timeProcesses([cli('scan', 'servers')], { cwd, runs: 5 });
  return Object.entries({ '`pin`': pin, '`scan` against the lockfile': check }).map(([job, timing]) => ({
    ...against(`${job}, 100 servers of 100 ${input}`, [timing, base]),
    target: milliseconds(1000),
    holds: timing.ms < 1000,
  }));
}

export function pinRows(): Row[] {
  const plain = (server: number) =>
    JSON.stringify({ tools: Array.from({ length: 100 }, (_, index) => plainTool(server, index)) });
  return [
    ...pinRowsOn(
      'plain tools',
      times(100, (server) => [`servers/s${server}.json`, plain(server)]),
    ),
    ...pinRowsOn('hard tools', catalogue(100, 100)),
  ];
}

export async function packageRows(): Promise<Row[]> {
  const megabytes = statSync(await packageExtension(scratch())).size / 1e6;
  return [{ job: 'The .vsix', measured: `${megabytes.toFixed(2)} MB`, target: '2 MB', holds: megabytes < 2 }];
}
