import { groupBy } from '../collections';
import type { Finding } from '../findings/finding';
import type { RuleId } from '../findings/rule';
import { worstFirst } from '../findings/severity';
import { pointerOf } from '../json';
import type { Span } from '../text/span';
import { ruleInfo } from './catalogue';

/** Findings that are no further apart than this, in one string, are read as one passage. */
const PASSAGE_GAP = 80;

/** The findings on one passage, told once: the worst finding, with its span grown to cover them all. */
export interface FindingGroup extends Finding {
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly rules: readonly RuleId[];
}

function tell([first, ...rest]: readonly Finding[], span: Span | undefined): FindingGroup[] {
  if (!first) return [];
  const findings = [first, ...rest].sort(worstFirst);
  const rules = [...new Set(findings.map((finding) => finding.rule))];
  const decoded = findings
    .map((finding) => finding.decoded)
    .reduce((a, b) => ((b?.length ?? 0) > (a?.length ?? 0) ? b : a));
  return [{ ...(findings[0] ?? first), span, decoded, findings, rules }];
}

function passagesIn(findings: readonly Finding[]): FindingGroup[] {
  const passages: { findings: Finding[]; span: Span }[] = [];
  const whole = findings.filter((finding) => !finding.span);
  for (const finding of findings.toSorted((a, b) => (a.span?.start ?? 0) - (b.span?.start ?? 0))) {
    if (!finding.span) continue;
    const last = passages.at(-1);
    if (last && finding.span.start <= last.span.end + PASSAGE_GAP) {
      last.findings.push(finding);
      last.span = { start: last.span.start, end: Math.max(last.span.end, finding.span.end) };
    } else {
      passages.push({ findings: [finding], span: finding.span });
    }
  }
  return [...tell(whole, undefined), ...passages.flatMap((passage) => tell(passage.findings, passage.span))];
}

/** Worst first. Machine-readable outputs keep each finding; what people read shows groups. */
export function findingGroupsOf(findings: readonly Finding[]): FindingGroup[] {
  const threadOf = (finding: Finding): string => {
    const alone = ruleInfo(finding.rule).standsAlone ?? finding.item.kind === 'config';
    return `${alone ? finding.rule : ''} ${finding.inKey ?? false} ${pointerOf(finding.path)}`;
  };
  return [...groupBy(findings, (finding) => finding.item).values()]
    .flatMap((onItem) => [...groupBy(onItem, threadOf).values()].flatMap(passagesIn))
    .sort(worstFirst);
}
