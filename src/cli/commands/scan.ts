import type { Command } from 'commander';
import { terminalText } from '../../core/encode/terminal';
import { addReportOptions, printReport } from '../report';
import { locatorOf } from '../scan/locator';
import { addScanOptions, requestOf } from '../scan/options';
import { runScan } from '../scan/run';

export function define(command: Command): void {
  addReportOptions(addScanOptions(command)).action(async () => {
    const { audit, team, sources } = await runScan(requestOf(command));
    for (const note of sources.notes) process.stderr.write(`note: ${terminalText(note)}\n`);
    printReport(command, { audit, threshold: team.policy.threshold, locate: locatorOf(sources) });
  });
}
