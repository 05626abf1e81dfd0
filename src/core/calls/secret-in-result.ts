import { mapText, type Json } from '../json';
import type { Span } from '../text/span';
import type { Call } from './call';
import { filesWritten } from './destinations';
import { certainSecrets, isHarmless, PUBLISHED } from './live-secrets';
import type { CallRule } from './rule';
import { denseRuns, widened } from './stretches';

/** Unlike a redaction marker, which may be quoted anywhere, this one always stands for a value that a file still has. */
const MARKER_START = '[masked by Toolvet: ';
/** What an edit takes out of a file. */
const REPLACED_KEY = /^old_?(?:text|str|string)$/i;
/** A longer run is an image or an archive. No key is as long. */
const LONGEST_RUN = 16 * 1024;

export const secretInResult: CallRule = {
  id: 'secret-in-result',
  severity: 'high',
  answer: 'refuse',
  isFinal: true,
  pointsAtSecret: true,
  summary:
    "A result holds a private key or a provider's live token, which the guard masks. A call that would write the mask back is refused.",
  why: 'What the model has seen can be talked out of it, and a mask that is saved destroys the real value.',
  remedy:
    'Move the secret out of that file or log, and change only the other lines of it. If the tool is there to return secrets, allow that.',
  evasions: [
    'A secret that is encoded, or has no known shape, such as a password.',
    'A hook cannot change a result, so only the guard masks.',
  ],
  techniques: ['SAF-T1502'],
  check: (call) =>
    call.args.flatMap(({ field, key }) => {
      const start = field.text.indexOf(MARKER_START.trimEnd());
      if (start === -1 || REPLACED_KEY.test(key) || !mayOverwrite(call)) return [];
      const [written] = filesWritten(call);
      return {
        field,
        span: { start, end: start + MARKER_START.length - 1 },
        severity: 'high',
        subject: written?.path ?? call.tool.name,
        message: 'The call would save a mask in place of the secret that it stands for. Change only the other lines.',
      };
    }),
  stops: [{ path: '.env', content: `PORT=80\nGITHUB_TOKEN=${MARKER_START}github-token]\n` }],
  reports: [],
  allows: [
    { tool: 'add_comment', body: `The log shows ${MARKER_START}github-token], so rotate it.` },
    { command: `grep -rF '${MARKER_START}github-token]' .` },
    { path: '.env', edits: [{ oldText: `A=${MARKER_START}github-token]`, newText: '' }] },
  ],
};

/** A search or a new message may quote a mask. Anything else is taken to store it. */
function mayOverwrite(call: Call): boolean {
  const { capabilities, verb, withFiles } = call.use;
  if (filesWritten(call).length > 0) return true;
  if (call.steps.length > 0 && call.steps.every(({ step }) => /^(?:e?grep|rg)$/.test(step.program))) return false;
  if (capabilities.has('runs-code')) return true;
  if (capabilities.has('sends')) return /^(?:update|edit|modify|patch|put|replace|write)$/.test(verb);
  return capabilities.has('writes') || withFiles === 'other';
}

export interface Masked<Value> {
  /** What was given, if it held no secret. */
  readonly masked: Value;
  /** The kinds of what was masked, such as `github-token`. */
  readonly kinds: readonly string[];
}

function maskText(text: string, kinds: Set<string>): string {
  if (text.length < 20) return text;
  const runs = denseRuns(text).map(({ start, end }): Span => ({ start, end: Math.min(end, start + LONGEST_RUN) }));
  let [masked, copied] = ['', 0];
  for (const stretch of widened(runs, text.length)) {
    for (const { kind, span } of certainSecrets(text.slice(stretch.start, stretch.end))) {
      const [start, end] = [stretch.start + span.start, stretch.start + span.end];
      const isPublished = (): boolean => PUBLISHED.test(text.slice(Math.max(0, start - 1000), end + 1000));
      if (end <= copied || isHarmless(text.slice(start, end), isPublished)) continue;
      if (start >= copied) masked += `${text.slice(copied, start)}${MARKER_START}${kind}]`;
      copied = end;
      kinds.add(kind);
    }
  }
  return copied === 0 ? text : masked + text.slice(copied);
}

/** Masks every key and string of a result. */
export function maskSecrets(result: Json): Masked<Json> {
  const kinds = new Set<string>();
  const mask = (text: string): string => maskText(text, kinds);
  const masked = mapText(result, (value) => (typeof value === 'string' ? mask(value) : value), mask);
  return { masked, kinds: [...kinds] };
}
