import type { Log, Notification, PhysicalLocation, PropertyBag, ReportingDescriptor, Result } from 'sarif';
import { version } from '../../../package.json';
import type { Digest } from '../digest';
import { jsonText } from '../encode/json';
import type { Severity } from '../findings/severity';

export const SARIF_LEVELS: Readonly<Record<Severity, Result.level>> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'note',
  info: 'note',
};

/** GitHub reads only the second. Left to itself it would hash the line, which all findings of a live server share. */
export function fingerprintsOf(digest: Digest): Result['partialFingerprints'] {
  return { 'toolvet/v1': digest, primaryLocationLineHash: `${digest.slice(-16)}:1` };
}

/** GitHub refuses a result that names no file, so what stands in none gets a name in place of one. */
export function standIn(name: string): PhysicalLocation {
  return { artifactLocation: { uri: name.match(/\w+/g)?.join('-') ?? 'standard-input' } };
}

export function withRegion(location: PhysicalLocation): PhysicalLocation {
  return { ...location, region: location.region ?? { startLine: 1, startColumn: 1, endLine: 1, endColumn: 1 } };
}

/** One run. It counts as successful only if the `problems` are mere notes. */
export function sarifLog(
  rules: ReportingDescriptor[],
  results: Result[],
  problems: Notification[],
  properties?: PropertyBag,
): string {
  const log: Log = {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Toolvet', semanticVersion: version, rules } },
        invocations: [
          {
            executionSuccessful: problems.every(({ level }) => level === 'note'),
            toolExecutionNotifications: problems,
          },
        ],
        columnKind: 'utf16CodeUnits',
        results,
        properties,
      },
    ],
  };
  return `${jsonText(log)}\n`;
}
