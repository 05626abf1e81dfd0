import { groupBy } from '../collections';
import { digestOf, type Digest } from '../digest';
import { describeItems, describePlace } from '../findings/describe';
import type { Finding } from '../findings/finding';
import type { RuleId } from '../findings/rule';
import { worstFirst } from '../findings/severity';
import { pointerOf } from '../json';
import type { Item } from '../listing/item';
import { NO_MASK, type Mask } from '../listing/mask';
import { storedName } from '../listing/stored';
import { redactSecrets } from '../redact/redact';
import type { Span } from '../text/span';
import { ruleInfo } from './catalogue';
import { textOfPlace } from './evidence';

/** Findings that are no further apart than this, in one string, are one passage. */
const PASSAGE_GAP = 80;
/** How far a passage is taken to reach on each side, where its sentence does not end sooner. */
const SENTENCE_REACH = 300;
const SENTENCE_END = /[.!?](?=\s|$)|[\n。！？]/g;

/** To a person, one finding: the worst match on a passage, with its span grown to cover all the others. */
export interface FindingGroup extends Finding {
  /** Every match of every rule, worst first. */
  readonly findings: readonly Finding[];
  readonly rules: readonly RuleId[];
  /** The definitions that hold the passage. */
  readonly items: readonly Item[];
  /** Names the passage, in the same way on every machine and in whichever definition it stands. */
  readonly passage: Digest;
}

function sentencesAround(text: string, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - SENTENCE_REACH), start);
  const from = ([...before.matchAll(SENTENCE_END)].at(-1)?.index ?? -1) + 1;
  const rest = text.slice(end - 1, end + SENTENCE_REACH);
  const to = rest.search(SENTENCE_END);
  return (before.slice(from) + text.slice(start, end - 1) + (to === -1 ? rest : rest.slice(0, to + 1))).trim();
}

function passageOf(finding: Finding, mask: Mask): Digest {
  const { rule, item, span, path, message } = finding;
  const { standsAlone, pointsAtSecret } = ruleInfo(rule);
  const text = pointsAtSecret ? undefined : textOfPlace(finding);
  const quoted = text === undefined ? null : mask(redactSecrets(span ? sentencesAround(text, span) : text));
  // An entry's paths move when it is guarded, and its findings are told apart by what they say.
  if (item.kind === 'config' || item.kind === 'call')
    return digestOf([rule, mask(redactSecrets(message)), quoted, item.name]);
  if (quoted !== null && !standsAlone) return digestOf(quoted);
  return digestOf([rule, storedName(item), redactSecrets(pointerOf(path)), quoted]);
}

function groupOf([first, ...rest]: readonly Finding[], span: Span | undefined, mask: Mask): FindingGroup[] {
  if (!first) return [];
  const findings = [first, ...rest].sort(worstFirst);
  const decoded = findings
    .map((finding) => finding.decoded)
    .reduce((a, b) => ((b?.length ?? 0) > (a?.length ?? 0) ? b : a));
  const worst = { ...(findings[0] ?? first), span, decoded };
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  return [{ ...worst, findings, rules, items: [first.item], passage: passageOf(worst, mask) }];
}

function passagesInString(findings: readonly Finding[], mask: Mask): FindingGroup[] {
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
  return [...groupOf(whole, undefined, mask), ...passages.flatMap((each) => groupOf(each.findings, each.span, mask))];
}

/** One group for each passage of each definition. */
export function passagesOfFindings(findings: readonly Finding[], mask: Mask): FindingGroup[] {
  const stringOf = (finding: Finding): string => {
    const alone = ruleInfo(finding.rule).standsAlone ?? finding.item.kind === 'config';
    return `${alone ? finding.rule : ''} ${finding.inKey ?? false} ${pointerOf(finding.path)}`;
  };
  return [...groupBy(findings, (finding) => finding.item).values()].flatMap((onItem) =>
    [...groupBy(onItem, stringOf).values()].flatMap((inString) => passagesInString(inString, mask)),
  );
}

/** A passage that several definitions repeat becomes one group. Worst first. */
export function withRepeatsJoined<Group extends FindingGroup>(groups: readonly Group[]): Group[] {
  return [...groupBy(groups.toSorted(worstFirst), ({ passage }) => passage).values()].flatMap(([worst, ...others]) => {
    if (!worst || others.length === 0) return worst ?? [];
    const findings = [worst, ...others].flatMap((group) => group.findings).sort(worstFirst);
    const items = [...new Set([worst, ...others].map(({ item }) => item))];
    return { ...worst, findings, items, rules: [...new Set(findings.map(({ rule }) => rule))] };
  });
}

export function findingGroupsOf(findings: readonly Finding[], mask = NO_MASK): FindingGroup[] {
  return withRepeatsJoined(passagesOfFindings(findings, mask));
}

/** "tool get_forecast /description", or "3 tools: a, b, c". Hostile text. */
export function describeGroupPlace(group: FindingGroup): string {
  if (group.items.length > 1) return describeItems(group.items);
  return describePlace(ruleInfo(group.rule).isChange ? { ...group, path: [] } : group);
}
