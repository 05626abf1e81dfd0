import type { Log, Notification, ReportingDescriptor, Result } from 'sarif';
import { version } from '../../../package.json';
import { jsonText } from '../encode/json';
import type { Severity } from '../findings/severity';

export const SARIF_LEVELS: Readonly<Record<Severity, Result.level>> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'note',
  info: 'note',
};

/** One run. It counts as successful only if there are no `problems`. */
export function sarifLog(rules: ReportingDescriptor[], results: Result[], problems: Notification[]): string {
  const log: Log = {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Toolvet', semanticVersion: version, rules } },
        invocations: [{ executionSuccessful: problems.length === 0, toolExecutionNotifications: problems }],
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
  return `${jsonText(log)}\n`;
}
