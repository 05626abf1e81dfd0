import { digestOf } from '../digest';
import { jsonText } from '../encode/json';
import { plainText } from '../encode/plain';
import { sarifText } from '../encode/sarif';
import { counted } from '../phrases';
import { fingerprintsOf, SARIF_LEVELS, sarifLog, standIn, withRegion } from '../report/sarif-log';
import { paragraph, type Terminal } from '../report/terminal';
import { INDENT, row, severityLabel } from '../report/text-finding';
import type { Ledger, LedgerRecord } from './ledger';

const RULE = {
  id: 'agent-finding',
  shortDescription: { text: 'A finding that an agent recorded inside the authorised scope.' },
};

function skipped(damaged: number): string {
  return `${counted(damaged, 'damaged line')} skipped`;
}

function recordText(
  { id, time, title, target, evidence, severity, cvss_score: score }: LedgerRecord,
  terminal: Terminal,
): string {
  const facts = [target, ...(score === null ? [] : [`CVSS ${score.toFixed(1)}`]), time].join(' · ');
  return [
    row(severityLabel(severity), [{ text: `#${id} ${plainText(title)}`, style: 'bold' }], terminal),
    row({ text: '' }, [{ text: plainText(facts), style: 'dim' }], terminal),
    ...evidence
      .split('\n')
      .map((line) => paragraph([{ text: plainText(line, Infinity) }], terminal, { text: `${INDENT}│ `, style: 'dim' })),
    '\n',
  ].join('');
}

export function ledgerText({ records, damaged }: Ledger, terminal: Terminal): string {
  const summary = [counted(records.length, 'record'), ...(damaged > 0 ? [skipped(damaged)] : [])].join(' · ');
  return `${records.map((record) => recordText(record, terminal)).join('')}${summary}\n`;
}

export function ledgerJson(ledger: Ledger): string {
  return `${jsonText({ version: 1, ...ledger })}\n`;
}

export function ledgerSarif({ records, damaged }: Ledger): string {
  const results = records.map(({ id, time, title, target, evidence, severity, cvss, cvss_score }) => ({
    ruleId: RULE.id,
    level: SARIF_LEVELS[severity],
    message: { text: sarifText(title) },
    locations: [
      {
        physicalLocation: withRegion(standIn('ledger')),
        logicalLocations: [{ fullyQualifiedName: plainText(target), kind: 'resource' }],
      },
    ],
    partialFingerprints: fingerprintsOf(digestOf([id, time])),
    properties: { id, time, severity, evidence, cvss, cvss_score },
  }));
  return sarifLog(
    [RULE],
    results,
    damaged > 0 ? [{ level: 'warning', message: { text: `${skipped(damaged)}.` } }] : [],
  );
}
