import { ruleInfo } from '../catalogue/catalogue';
import { evidenceOf } from '../catalogue/evidence';
import { describeGroupPlace, type FindingGroup } from '../catalogue/passages';
import { plainText } from '../encode/plain';
import { atLeast, type Severity } from '../findings/severity';
import type { Change } from '../trust/compare';
import { paragraph, type Run, type Style, type Terminal } from './terminal';
import { changeText } from './text-change';

export const INDENT = ' '.repeat(12);

const SEVERITY_STYLES: Readonly<Record<Severity, Style>> = {
  critical: 'alarm',
  high: 'red',
  medium: 'yellow',
  low: 'blue',
  info: 'dim',
};

export function severityLabel(severity: Severity): Run {
  return { text: severity, style: SEVERITY_STYLES[severity] };
}

/** One row of a server's section: a short label, then text that wraps under itself. */
export function row(label: Run, runs: readonly Run[], terminal: Terminal): string {
  return paragraph(runs, terminal, { text: INDENT }, { ...label, text: `  ${label.text}`.padEnd(INDENT.length) });
}

function evidenceText(group: FindingGroup, terminal: Terminal): string {
  const { before, match, after, decoded } = evidenceOf(group);
  const margin: Run = { text: `${INDENT}│ `, style: 'dim' };
  const quoted: Run[] = [
    { text: before, style: 'dim' },
    { text: `«${match}»`, style: 'mark' },
    { text: after, style: 'dim' },
  ];
  return (
    (match ? paragraph(quoted, terminal, margin) : '') +
    (decoded
      ? paragraph(
          [
            { text: 'decoded: ', style: 'dim' },
            { text: decoded, style: 'magenta' },
          ],
          terminal,
          margin,
        )
      : '')
  );
}

/** Low and info findings take one row. With `change`, its diff stands in for the evidence. */
export function groupText(group: FindingGroup, terminal: Terminal, change?: Change): string {
  const label = severityLabel(group.severity);
  const place = plainText(describeGroupPlace(group), 600);
  const message = plainText(group.message);
  const rules: Run = { text: ` [${group.rules.join(', ')}]`, style: 'dim' };
  if (!atLeast(group.severity, 'medium')) return row(label, [{ text: `${place}: ${message}` }, rules], terminal);
  return [
    row(label, [{ text: place, style: 'bold' }, rules], terminal),
    row({ text: '' }, [{ text: message }], terminal),
    change ? changeText(change, terminal, INDENT) : evidenceText(group, terminal),
    paragraph(
      [{ text: ruleInfo(group.rule).remedy, style: 'dim' }],
      terminal,
      { text: `${INDENT}  ` },
      { text: `${INDENT}→ `, style: 'dim' },
    ),
    '\n',
  ].join('');
}
