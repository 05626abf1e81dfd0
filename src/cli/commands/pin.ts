import type { Command } from 'commander';
import { terminalText } from '../../core/encode/terminal';
import { UserError } from '../../core/errors';
import { pinReport } from '../../core/report/text-pins';
import { displayPath } from '../../host/paths';
import { writePins } from '../../host/pin';
import { addScanOptions, requestOf } from '../scan/options';
import { runScan } from '../scan/run';
import { terminalOf } from '../terminal';

const REFUSED =
  'Definitions with high findings were not pinned. Fix them, or ignore a finding in toolvet.json with a reason.\n';

export function define(command: Command): void {
  addScanOptions(command)
    .addHelpText('after', '\nExit codes: 0 all pinned; 1 a definition was refused; 2 a gap or a usage error.')
    .action(async () => {
      const request = requestOf(command);
      const { audit, sources, team } = await runScan(request, { createsLockfile: true });
      if (!team.lockfile && !audit.servers.some((server) => server.listing?.gaps.length === 0)) {
        process.stdout.write(pinReport([], [], audit.gaps, terminalOf(process.stdout)));
        throw new UserError('No server was listed in full, so there is nothing to pin.');
      }
      const { outcomes, dropped } = await writePins(
        team.lockfilePath,
        audit.servers,
        request.server ? [] : sources.configs,
      );
      const refused = outcomes.some((outcome) => outcome.refused.length > 0);
      const changed = dropped.length > 0 || outcomes.some((outcome) => outcome.accepted.length > 0);
      const file = terminalText(displayPath(process.cwd(), team.lockfilePath));
      process.stdout.write(pinReport(outcomes, dropped, audit.gaps, terminalOf(process.stdout)));
      process.stdout.write(`\n${refused ? REFUSED : ''}${changed ? `Wrote ${file}.` : `${file} is unchanged.`}\n`);
      process.exitCode = audit.gaps.length > 0 ? 2 : Number(refused);
    });
}
