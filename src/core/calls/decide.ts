import { plainText } from '../encode/plain';
import type { Finding, ServerId } from '../findings/finding';
import { atLeast } from '../findings/severity';
import { pointerOf, type Json } from '../json';
import type { Item } from '../listing/item';
import { clip } from '../phrases';
import { redactSecrets } from '../redact/redact';
import { allowanceFor, type Allowance } from './allowance';
import { callOf, type Call } from './call';
import { allDestinations, filesWritten } from './destinations';
import { findingOf, hitsIn, worstOfEachRule, type Breach } from './judge';
import { hashOfCall } from './session/lessons';
import type { Lesson, SessionMemory } from './session/memory';
import { isRisky } from './session/sources';
import { subjectOf, type Surroundings } from './surroundings';

export interface CallReason {
  readonly rule: string;
  readonly answer: 'ask' | 'refuse';
  /** The other rules that stand against the same thing. */
  readonly otherRules?: readonly string[];
  /** The file or destination. It comes from the call, so it is hostile text, with no secret in it. */
  readonly subject?: string;
  /** One sentence in our own words alone, which a model may read. */
  readonly message: string;
  /** For people only: what the call says there. Visible and redacted, on one line. */
  readonly evidence?: string;
  /** What to store when a person says "always", or with `once` added. Absent if nobody may allow it. */
  readonly allowance?: Allowance;
}

export interface CallRequest {
  readonly server: ServerId;
  /** As the server lists it, or `toolNamed` where only its name is known. */
  readonly tool: Item;
  readonly input: Json;
  /** Read only for a call that it bears on, so it may be a getter that looks at the disk. */
  readonly memory?: SessionMemory;
  /** The user's allowances for this server. */
  readonly allowances: readonly Allowance[];
  readonly surroundings: Surroundings;
  /** What the server was given, which no reason may hold. Read only for a call that has a reason. */
  readonly secrets?: readonly string[];
  /** Whether a finding stops a call under the policy's threshold and ignores. By default the high ones do. */
  readonly isSerious?: (finding: Finding) => boolean;
  /** What the caller holds against the tool itself, such as a change or a policy's denial. */
  readonly objections?: readonly CallReason[];
}

export interface CallDecision {
  readonly answer: 'pass' | 'ask' | 'refuse';
  /** Those that still stand, refusals first. None if it passes. */
  readonly reasons: readonly CallReason[];
  /** For the trace: the worst of each rule, whether or not it stops the call. */
  readonly findings: readonly Finding[];
  /** The one-time allowances to remove if the call goes ahead. */
  readonly spent: readonly Allowance[];
  /** It can send, destroy or run something, so an injection that is still unknown would matter. */
  readonly isRisky: boolean;
  /** To add to the session's memory now. */
  readonly lesson?: Lesson;
}

const LONGEST = { tool: 1000, evidence: 200 };
/** A call that has more is stopped by these first, and by the rest once these are allowed. */
const MOST_REASONS = 20;

/** The one decision on a call, for the guard and the hook alike. */
export function decideCall(request: CallRequest): CallDecision {
  const { server, tool, input, allowances, surroundings, isSerious = isHigh, objections = [] } = request;
  const item: Item = { kind: 'call', name: tool.name, definition: input };
  const findings: Finding[] = [];
  const reasons = new Map<string, CallReason>();
  const spent = new Set<Allowance>();
  /** False if an allowance settles it with no new word from the user. */
  const weigh = (reason: CallReason): boolean => {
    const allowance = reason.allowance && allowanceFor(allowances, reason.allowance);
    if (!allowance) reasons.set(`${reason.rule} ${reason.subject}`, reason);
    else if (allowance.once) spent.add(allowance);
    return !allowance || allowance.once === true;
  };
  objections.forEach(weigh);

  const call = callOf(tool, input);
  const risky = isRisky(call);
  const memory = risky || filesWritten(call).length > 0 ? request.memory : undefined;
  for (const breach of hitsIn(call, surroundings, memory)) {
    const finding = findingOf(server, item, breach);
    findings.push(finding);
    if (isSerious(finding)) weigh(reasonOf(breach, finding, request.secrets));
  }
  const followsInjection = risky && memory?.isInjected && weigh(afterInjection(call, request.secrets));

  const standing = [...reasons.values()].sort((a, b) => Number(a.answer === 'ask') - Number(b.answer === 'ask'));
  return {
    answer: standing[0]?.answer ?? 'pass',
    reasons: standing.slice(0, MOST_REASONS),
    findings: worstOfEachRule(findings),
    spent: [...spent],
    isRisky: risky,
    lesson: followsInjection ? { asked: hashOfCall(tool, input, memory) } : undefined,
  };
}

/** For a question to the user, as Markdown that holds no link. The tool's own name is the server's text, and is left out. */
export function questionOf({ message, subject }: CallReason, tool: string): string {
  const isNamed = subject !== undefined && subject !== subjectOf(tool);
  return isNamed ? `${message} It concerns \`${plainText(subject, LONGEST.evidence).replaceAll('`', "'")}\`.` : message;
}

function isHigh({ severity }: Finding): boolean {
  return atLeast(severity, 'high');
}

/** What lets a rule pass for a tool: with no subject, for `secret-in-result`, it lets that tool return secrets. */
export function allowanceOf(rule: string, tool: string, subject?: string): Allowance {
  return { rule, tool: clip(redactSecrets(tool), LONGEST.tool), ...(subject !== undefined && { subject }) };
}

function reasonOf({ rule, hit }: Breach, { item, path, severity }: Finding, secrets?: readonly string[]): CallReason {
  const subject = subjectOf(hit.subject, secrets);
  const { text } = hit.reading ?? hit.field;
  // From the start of its line, so that a secret before it is recognised whole.
  const line = text.slice(text.lastIndexOf('\n', hit.span?.start ?? 0) + 1);
  const isShown = !rule.pointsAtSecret && line.length - (text.length - (hit.span?.end ?? 0)) <= LONGEST.evidence;
  const evidence = rule.pointsAtSecret ? `argument ${pointerOf(path)}` : isShown ? line.split('\n', 1).join() : subject;
  return {
    rule: rule.id,
    answer: rule.isFinal || (atLeast(severity, 'high') && !hit.isDoubtful) ? rule.answer : 'ask',
    subject,
    message: hit.message,
    evidence: plainText(evidence, LONGEST.evidence),
    allowance: rule.isFinal ? undefined : allowanceOf(rule.id, item.name, subject),
  };
}

/** "Always" holds for that destination, command or file, and for the whole tool only if the call names none. */
function afterInjection(call: Call, secrets?: readonly string[]): CallReason {
  const { name } = call.tool;
  const named = [
    ...call.scripts.map(({ field }) => field.text),
    ...call.files.flatMap(({ isPath, step, path }) => (isPath && !step ? path : [])),
  ];
  const subject = subjectOf(allDestinations(call) || named.join(' ') || name, secrets);
  return {
    rule: 'injected-result',
    answer: 'ask',
    subject,
    message: 'An earlier result gave the model orders, and this call can send, destroy or run something.',
    allowance: allowanceOf('injected-result', name, subject),
  };
}
