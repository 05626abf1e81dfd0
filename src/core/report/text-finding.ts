import { ruleInfo } from '../catalogue/catalogue';
import { evidenceOf } from '../catalogue/evidence';
import { describeGroupPlace, type FindingGroup } from '../catalogue/passages';
import { plainText } from '../encode/plain';
import type { RuleId } from '../findings/rule';
import { atLeast, type Severity } from '../findings/severity';
import { gapAdvice, type ListingGap } from '../listing/gap';
import { tallyOf } from './facts';
import { paragraph, type Run, type Style, type Terminal } from './terminal';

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

export function adviceText(advice: string, terminal: Terminal): string {
  return paragraph(
    [{ text: advice, style: 'dim' }],
    terminal,
    { text: `${INDENT}  ` },
    { text: `${INDENT}→ `, style: 'dim' },
  );
}

/** Low and info findings take one row. A rule's advice follows its first finding only. */
export function groupsText(groups: readonly FindingGroup[], terminal: Terminal): string {
  const advised = new Set<RuleId>();
  const textOf = (group: FindingGroup): string => {
    const label = severityLabel(group.severity);
    const place = plainText(describeGroupPlace(group), 600);
    const message = [plainText(group.message), tallyOf(group)].filter(Boolean).join(' ');
    const rules: Run = { text: ` [${group.rules.join(', ')}]`, style: 'dim' };
    if (!atLeast(group.severity, 'medium')) return row(label, [{ text: `${place}: ${message}` }, rules], terminal);
    const advice = advised.has(group.rule) ? '' : adviceText(ruleInfo(group.rule).remedy, terminal);
    advised.add(group.rule);
    return [
      row(label, [{ text: place, style: 'bold' }, rules], terminal),
      row({ text: '' }, [{ text: message }], terminal),
      evidenceText(group, terminal),
      advice,
      '\n',
    ].join('');
  };
  return groups.map(textOf).join('');
}

export function gapText(gap: ListingGap, terminal: Terminal, subject?: string | null): string {
  const advice = gapAdvice(gap);
  const text = plainText(subject ? `${subject}: ${gap.reason}` : gap.reason);
  return row({ text: 'gap', style: 'magenta' }, [{ text }], terminal) + (advice ? adviceText(advice, terminal) : '');
}
