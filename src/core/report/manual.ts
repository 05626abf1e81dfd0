import { markdownBlock } from '../encode/markdown';
import { visible } from '../encode/visible';
import type { RuleInfo } from '../findings/rule';
import { isJsonObject } from '../json';

/** Most rules carry examples, each kind of rule in its own form. */
interface Documented extends RuleInfo {
  readonly flags?: readonly unknown[];
  readonly stops?: readonly unknown[];
  readonly allows?: readonly unknown[];
}

const INTRODUCTION = `# Rules

Every finding names one of these rules. In an example, \`«»\` marks the text that a finding points at. The examples are model-written.

A rule's severity is what it gives when the evidence is clear; it gives less when the evidence is not. Technique ids
are from the SAF-MCP catalogue (secure-agentic-framework/saf-mcp, CC BY 4.0).

Rules of definitions read every key and string at any depth, as it looks and after undoing look-alike letters,
invisible characters, base64, hex, binary, escapes, ROT13, reversal, leetspeak and spaced-out letters. They know the
wording of concealment, override and exfiltration in English, Chinese, Spanish, French, German, Portuguese, Italian,
Russian, Japanese, Korean, Arabic and Hindi; the translations are model-written. Each reports at most its five worst
findings for one item. No rule sees what a server does: only what it says.`;

/** A rule's entry in the manual, as Markdown. */
export function manualEntry(rule: Documented): string {
  return [
    `## ${rule.id}`,
    `${rule.summary} Severity: ${rule.severity}.`,
    `**Why it matters.** ${rule.why}`,
    `**What to do.** ${rule.remedy}`,
    ...example('Flagged', rule.flags ?? rule.stops),
    ...example('Allowed', rule.allows),
    ...(rule.evasions.length > 0
      ? ['**Known ways round it**', rule.evasions.map((evasion) => `- ${evasion}`).join('\n')]
      : []),
    ...(rule.techniques.length > 0 ? [`**Techniques:** ${rule.techniques.join(', ')}`] : []),
  ].join('\n\n');
}

/** The whole of docs/rules.md. */
export function manualOf(rules: readonly Documented[]): string {
  const index = rules.map(({ id }) => `[${id}](#${id})`).join(' · ');
  return `${[INTRODUCTION, index, ...rules.map(manualEntry)].join('\n\n')}\n`;
}

function example(title: string, [first]: readonly unknown[] = []): string[] {
  return first === undefined ? [] : [`**${title}**`, markdownBlock(visible(textOf(first)).text)];
}

function textOf(example: unknown): string {
  if (typeof example === 'string') return example;
  return JSON.stringify(isJsonObject(example) ? (example.servers ?? example) : example);
}
