import { gzipSync } from 'node:zlib';
import { Option, type Command } from 'commander';
import { exitCodeOf, type Audit } from '../core/audit/audit';
import { SEVERITIES, type Severity } from '../core/findings/severity';
import { htmlReport } from '../core/report/html/page';
import { jsonReport } from '../core/report/json';
import { sarifReport, type Locator } from '../core/report/sarif';
import { textReport } from '../core/report/text';
import { terminalOf } from './terminal';

export interface Reportable {
  readonly audit: Audit;
  /** The policy's, which --fail-on overrides. */
  readonly threshold: Severity;
  readonly locate?: Locator;
}

interface ReportOptions {
  readonly format: keyof typeof FORMATS;
  readonly failOn?: Severity;
  readonly showIgnored?: boolean;
}

const FORMATS = {
  text: ({ audit, threshold }: Reportable, showIgnored?: boolean): string =>
    textReport(audit, { ...terminalOf(process.stdout), threshold, showIgnored }),
  json: ({ audit }: Reportable): string => jsonReport(audit),
  sarif: ({ audit, locate = () => undefined }: Reportable, showIgnored?: boolean): string =>
    sarifReport(audit, locate, { showIgnored, gzippedBytes: (text) => gzipSync(text).length }),
  html: ({ audit }: Reportable): string => htmlReport(audit, new Date().toISOString()),
};

function failOnOption(): Option {
  return new Option('--fail-on <severity>', 'the threshold (default: that of toolvet.json, or high)').choices(
    SEVERITIES,
  );
}

export function addReportOptions(command: Command): Command {
  return command
    .addOption(failOnOption())
    .addOption(new Option('--format <format>', 'the form of the report').choices(Object.keys(FORMATS)).default('text'))
    .option('--show-ignored', 'list the findings that toolvet.json ignores')
    .addHelpText('after', '\nExit codes: 0 passed; 1 findings at or above the threshold; 2 a gap or a usage error.');
}

/** Prints the audit as the options of `addReportOptions` ask, and sets the exit code. */
export function printReport(command: Command, result: Reportable): void {
  const { format, failOn: threshold = result.threshold, showIgnored } = command.opts<ReportOptions>();
  process.stdout.write(FORMATS[format]({ ...result, threshold }, showIgnored));
  process.exitCode = exitCodeOf(result.audit, threshold);
}
