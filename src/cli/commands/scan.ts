import { Option, type Command } from 'commander';
import { exitCodeOf } from '../../core/audit/audit';
import { addScanOptions, failOnOption, requestOf } from '../scan/options';
import { runScan, type Scan } from '../scan/run';
import { terminalOf } from '../terminal';

interface Display {
  readonly format: keyof typeof FORMATS;
  readonly showIgnored?: boolean;
}

const FORMATS = {
  text: async ({ audit, threshold }: Scan, showIgnored?: boolean): Promise<string> =>
    (await import('../../core/report/text')).textReport(audit, { ...terminalOf(process.stdout), threshold, showIgnored }),
  json: async ({ audit }: Scan): Promise<string> => (await import('../../core/report/json')).jsonReport(audit),
};

export function define(command: Command): void {
  addScanOptions(command)
    .addOption(failOnOption())
    .addOption(new Option('--format <format>', 'the form of the report').choices(Object.keys(FORMATS)).default('text'))
    .option('--show-ignored', 'list the findings that toolvet.json ignores')
    .addHelpText('after', '\nExit codes: 0 passed; 1 findings at or above the threshold; 2 a gap or a usage error.')
    .action(async () => {
      const { format, showIgnored } = command.opts<Display>();
      const scan = await runScan(requestOf(command));
      process.stdout.write(await FORMATS[format](scan, showIgnored));
      process.exitCode = exitCodeOf(scan.audit, scan.threshold);
    });
}
