import type { Command } from 'commander';
import { addReportOptions, printReport } from '../report';
import { locatorOf } from '../scan/locator';
import { addScanOptions, requestOf } from '../scan/options';
import { runScan } from '../scan/run';

export function define(command: Command): void {
  addReportOptions(addScanOptions(command)).action(async () => {
    const { audit, team, sources } = await runScan(requestOf(command));
    await printReport(command, { audit, threshold: team.policy.threshold, locate: locatorOf(sources) });
  });
}
