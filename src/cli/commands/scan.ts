import type { Command } from 'commander';
import { terminalText } from '../../core/encode/terminal';
import { overruledNote } from '../../core/policy/combine';
import { loadOrganisation } from '../../host/policy-files';
import { loadRepositoryPolicy, POLICY_NAME } from '../../host/team';
import { addReportOptions, printReport } from '../report';
import { locatorOf } from '../scan/locator';
import { addScanOptions, requestOf } from '../scan/options';
import { runScan } from '../scan/run';

export function define(command: Command): void {
  addReportOptions(addScanOptions(command)).action(async () => {
    const { audit, team, sources } = await runScan(requestOf(command));
    const overruled = overruledNote(loadRepositoryPolicy(team.folder), loadOrganisation());
    for (const note of [...sources.notes, ...(overruled ? [`${POLICY_NAME}: ${overruled}`] : [])])
      process.stderr.write(`note: ${terminalText(note)}\n`);
    printReport(command, { audit, threshold: team.policy.threshold, locate: locatorOf(sources) });
  });
}
