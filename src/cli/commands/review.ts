import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { describeGap, strayGaps, type ServerAudit } from '../../core/audit/audit';
import { terminalText } from '../../core/encode/terminal';
import { isWhole } from '../../core/listing/item';
import { counted } from '../../core/phrases';
import { LOCKFILE_NAME } from '../../core/trust/lockfile';
import { loadConfig } from '../../host/config/load';
import { launchGrant, readGrants } from '../../host/consent';
import { teamFolderOf } from '../../host/team';
import { NO_CONFIG } from '../../host/trust/servers';
import { reviewAllowances, reviewStopped } from '../review/calls';
import { reviewChanges, showHistory } from '../review/changes';
import { Dialogue } from '../review/dialogue';
import { reviewPolicy } from '../review/policy';
import { reviewRelease } from '../review/release';
import { addScanOptions, requestOf, type ScanRequest } from '../scan/options';
import { logRecorded, recordedAudit } from '../scan/recorded-audit';
import { runScan } from '../scan/run';

const HELP = `
It asks about every change that waits for you, about what your guards withhold or refused, and about what toolvet.json
loosens. With --yes or beside a toolvet.lock it first lists the servers as scan does; --yes approves nothing.
An approval is written to that lockfile too. Answers may be piped in, one a line.
Exit codes: 0 nothing is left; 1 something still waits; 2 a gap or a usage error.`;

export function define(command: Command): void {
  addScanOptions(command)
    .option('--history', 'show every call that was stopped, and the changes that you approved or a server took back')
    .option('--allowances', 'show what you have allowed, and offer to revoke it')
    .addHelpText('after', HELP)
    .action(async (_paths: string[], { history, allowances }: { history?: boolean; allowances?: boolean }) => {
      const [dialogue, request] = [new Dialogue(), requestOf(command)];
      const past = history ? showHistory : allowances ? reviewAllowances : undefined;
      const gaps = await (past ? lookBack(request, past, dialogue) : review(request, dialogue)).finally(() =>
        dialogue.close(),
      );
      for (const gap of gaps) process.stderr.write(`toolvet: not checked: ${terminalText(gap)}\n`);
      if (dialogue.count.shown + gaps.length === 0)
        process.stdout.write(past ? 'There is nothing on record.\n' : 'Nothing waits for review.\n');
      process.exitCode = gaps.length > 0 ? 2 : Math.min(dialogue.count.left, 1);
    });
}

/** Every server of this user that has a record, and the records that cannot be read. */
async function recorded({ server: names }: ScanRequest): Promise<{ servers: ServerAudit[]; gaps: string[] }> {
  const audit = await recordedAudit({ everywhere: true });
  const isNamed = ({ name, entry }: ServerAudit): boolean =>
    names?.some((each) => each === name || each === entry?.guard?.name) ?? true;
  const unreadable = audit.servers
    .filter((server) => isNamed(server) && !server.record)
    .flatMap(({ listing }) => listing?.gaps ?? []);
  const stray = strayGaps(audit).filter(({ source }) => source === NO_CONFIG);
  return {
    servers: audit.servers.filter((server) => server.record && isNamed(server)),
    gaps: [...unreadable, ...stray].map(({ reason }) => reason),
  };
}

async function lookBack(
  request: ScanRequest,
  show: (server: ServerAudit, dialogue: Dialogue) => unknown,
  dialogue: Dialogue,
): Promise<string[]> {
  const { servers, gaps } = await recorded(request);
  for (const server of servers) await show(server, dialogue);
  return gaps;
}

/** Lists a server at the release that was just approved, and asks about its definitions. Returns what could not be checked. */
async function listApproved(
  server: ServerAudit,
  request: ScanRequest,
  wasListed: boolean,
  dialogue: Dialogue,
): Promise<string[]> {
  const file = server.entry?.file.path;
  const entry = server.entry && loadConfig(server.entry.file).servers.find(({ id }) => id === server.id);
  const mayStart = wasListed || request.yes === true || (entry !== undefined && readGrants().has(launchGrant(entry)));
  if (request.offline === true || file === undefined || !mayStart) {
    dialogue.say('Its definitions are checked when it is next scanned, or started by its guard.');
    return [];
  }
  const { audit } = await runScan(
    { ...request, ...(!wasListed && { paths: [file] }), server: [server.name] },
    'review',
  );
  const fresh = audit.servers.find(({ id }) => id === server.id);
  if (fresh) await reviewChanges(fresh, wasListed && isWhole(fresh.listing), dialogue);
  return audit.gaps.map(describeGap);
}

/** Returns what could not be checked. */
async function review(request: ScanRequest, dialogue: Dialogue): Promise<string[]> {
  const namesServers = request.paths.length + request.command.length > 0 || request.lockfile !== undefined;
  const scan =
    namesServers || request.yes || existsSync(path.resolve(LOCKFILE_NAME))
      ? await runScan(request, 'review')
      : undefined;
  const listed = scan?.audit.servers ?? [];
  const { servers, gaps } = await recorded(request);
  const projects = new Set([teamFolderOf(process.cwd())]);
  const upgraded: ServerAudit[] = [];
  for (const server of [...listed, ...servers.filter(({ id }) => !listed.some((each) => each.id === id))])
    if (await reviewRelease(server, listed.includes(server) && !request.offline, dialogue)) upgraded.push(server);
  const isUpgraded = ({ id }: ServerAudit): boolean => upgraded.some((server) => server.id === id);
  for (const server of servers.filter((each) => !isUpgraded(each))) {
    const fresh = listed.find(({ id, listing }) => id === server.id && isWhole(listing) && !request.offline);
    await reviewChanges(fresh ?? server, fresh !== undefined, dialogue);
    const after =
      server.changes.length > 0 ? (await recorded(request)).servers.find(({ id }) => id === server.id) : server;
    if (after) await reviewStopped(after, dialogue);
    if (server.withheld.size > 0 && server.address) projects.add(teamFolderOf(server.address.server.folder));
  }
  await logRecorded(servers.filter(({ changes }) => changes.length > 0));
  for (const folder of projects) await reviewPolicy(folder, dialogue);
  for (const server of listed)
    if (!servers.some(({ id }) => id === server.id) && !isUpgraded(server)) await reviewChanges(server, true, dialogue);
  for (const server of upgraded) gaps.push(...(await listApproved(server, request, listed.includes(server), dialogue)));
  const takenBack = servers.filter(({ record }) => record?.history.some(({ outcome }) => outcome === 'gone')).length;
  if (takenBack > 0)
    process.stdout.write(`${counted(takenBack, 'server')} took back a change. "toolvet review --history" shows it.\n`);
  const closed = servers.flatMap(({ record }) => record?.refusals.filter(({ allowable }) => !allowable) ?? []);
  const stopped = closed.reduce((sum, { count }) => sum + count, 0);
  if (stopped > 0)
    process.stdout.write(
      `"toolvet review --history" also shows ${counted(stopped, 'stopped call')} that no allowance would lift.\n`,
    );
  if (namesServers && scan && !scan.team.lockfile && listed.some(({ record }) => !record))
    gaps.push(`There is no ${scan.team.lockfilePath} to compare with. "toolvet pin" writes it.`);
  return [...new Set([...gaps, ...(scan?.audit.gaps ?? []).map(describeGap)])];
}
