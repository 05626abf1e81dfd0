import type { Command } from 'commander';
import { pinServers } from '../../core/audit/pin-servers';
import { groupBy } from '../../core/collections';
import { terminalText } from '../../core/encode/terminal';
import { UserError } from '../../core/errors';
import { isWhole } from '../../core/listing/item';
import { pinReport } from '../../core/report/text-pins';
import { displayPath } from '../../host/paths';
import { writePins } from '../../host/pin';
import { addScanOptions, requestOf } from '../scan/options';
import { logRecorded } from '../scan/recorded-audit';
import { runScan } from '../scan/run';
import { terminalOf } from '../terminal';

const REFUSED =
  'Definitions with high findings were not pinned. Fix them, or ignore a finding in toolvet.json with a reason.\n';

export function define(command: Command): void {
  addScanOptions(command)
    .addHelpText('after', '\nExit codes: 0 all pinned; 1 a definition was refused; 2 a gap or a usage error.')
    .action(async () => {
      const request = requestOf(command);
      const { audit, sources, team } = await runScan(request, 'pin');
      const terminal = terminalOf(process.stdout);
      if (!team.lockfile && !audit.servers.some(({ listing }) => isWhole(listing))) {
        process.stdout.write(pinReport(pinServers(new Map(), audit.servers).outcomes, [], audit.gaps, terminal));
        throw new UserError('No server was listed in full, so there is nothing to pin.');
      }
      const byFile = groupBy(audit.servers, (server) => server.team?.lockfilePath ?? team.lockfilePath);
      let refused = false;
      for (const [lockfile, servers] of byFile.size > 0 ? byFile : [[team.lockfilePath, []] as const]) {
        const namesOthers = request.server !== undefined || (sources.configs.length === 0 && servers.length > 0);
        const { outcomes, dropped, isWritten } = await writePins(
          lockfile,
          servers,
          namesOthers ? undefined : sources.configs,
        );
        const file = terminalText(displayPath(process.cwd(), lockfile));
        const hasRefused = outcomes.some((outcome) => outcome.refused.length > 0);
        process.stdout.write(pinReport(outcomes, dropped, audit.gaps, terminal));
        process.stdout.write(
          `\n${outcomes.some(({ kept, refused }) => !kept && refused.length > 0) ? REFUSED : ''}${isWritten ? `Wrote ${file}.` : `${file} is unchanged.`}\n`,
        );
        refused ||= hasRefused;
      }
      await logRecorded(audit.servers.filter(({ changes }) => changes.length > 0));
      process.exitCode = audit.gaps.length > 0 ? 2 : Number(refused);
    });
}
