import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { terminalText } from '../../core/encode/terminal';
import { allRecords } from '../../guard/store/store';
import { teamFolderOf } from '../../guard/team-files';
import { LOCKFILE_NAME } from '../../host/team';
import { Dialogue } from '../review/dialogue';
import { reviewGuard } from '../review/guards';
import { reviewLocked } from '../review/lockfile';
import { reviewPolicy } from '../review/policy';
import { addScanOptions, requestOf, type ScanRequest } from '../scan/options';
import { runScan } from '../scan/run';

const HELP = `
It asks about what your guards withhold or refused, about what toolvet.json loosens, and about changes against
toolvet.lock, for which it lists the servers as scan does. --yes starts servers; it approves nothing.
Answers may be piped in, one a line.

Exit codes: 0 nothing is left; 1 something still waits; 2 a gap or a usage error.`;

export function define(command: Command): void {
  addScanOptions(command)
    .addHelpText('after', HELP)
    .action(async () => {
      const dialogue = new Dialogue();
      const gaps = await review(requestOf(command), dialogue).finally(() => dialogue.close());
      for (const gap of gaps) process.stderr.write(`toolvet: not checked: ${terminalText(gap)}\n`);
      if (dialogue.count.shown + gaps.length === 0) process.stdout.write('Nothing waits for review.\n');
      process.exitCode = gaps.length > 0 ? 2 : Math.min(dialogue.count.left, 1);
    });
}

/** Returns what could not be checked. */
async function review(request: ScanRequest, dialogue: Dialogue): Promise<string[]> {
  const gaps: string[] = [];
  const projects = new Set([teamFolderOf(process.cwd())]);
  for (const record of allRecords()) {
    if (record instanceof Error) gaps.push(record.message);
    else if (request.server?.includes(record.identity.name) ?? true) {
      await reviewGuard(record, dialogue);
      if (record.withheld.length > 0) projects.add(teamFolderOf(record.identity.folder));
    }
  }
  for (const folder of projects) await reviewPolicy(folder, dialogue);

  const namesServers = request.paths.length + request.command.length > 0 || request.lockfile !== undefined;
  if (!namesServers && !existsSync(path.resolve(LOCKFILE_NAME))) return gaps;
  const { audit, team } = await runScan(request);
  if (!team.lockfile) return [...gaps, `There is no ${team.lockfilePath} to compare with. "toolvet pin" writes it.`];
  for (const server of audit.servers) await reviewLocked(server, team.lockfile, team.lockfilePath, dialogue);
  return [...gaps, ...audit.gaps.map(({ server, source, reason }) => `${server ?? source}: ${reason}`)];
}
