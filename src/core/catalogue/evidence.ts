import { withSecretsStarred } from '../config/entry-item';
import { plainText, SECRET_REACH } from '../encode/plain';
import { visible } from '../encode/visible';
import type { Finding, Place } from '../findings/finding';
import { valueAt } from '../json';
import { storedItem } from '../listing/stored';
import { clip } from '../phrases';
import { markerOf } from '../redact/marker';
import { isSecretName } from '../redact/names';
import { ruleInfo } from './catalogue';

const CONTEXT = 60;
const LONGEST_MATCH = 400;

/** Visible and redacted, on one line: it needs only its output's escaping. */
export interface Evidence {
  readonly before: string;
  readonly match: string;
  readonly after: string;
  readonly decoded?: string;
}

/** The raw string that a place lies in. */
export function textOfPlace({ item, path, inKey }: Place): string | undefined {
  const value = inKey ? path.at(-1) : valueAt(item.definition, path);
  if (typeof value !== 'string') return undefined;
  return inKey ? value : withSecretsStarred(item, path, value);
}

function isSecretValue({ item, path, inKey }: Place): boolean {
  return !inKey && (item.kind === 'config' || item.kind === 'call') && isSecretName(String(path.at(-1)));
}

function tail(text: string): string {
  return text.length <= CONTEXT
    ? text
    : `…${text
        .slice(-CONTEXT)
        .replace(/^\S{0,20} /, '')
        .replace(/^[\uDC00-\uDFFF]/, '')}`;
}

/** A long run of spelled-out characters would crowd out the rest; `decoded` says what it means. */
function shorten(visibleText: string): string {
  return visibleText.replace(/(?:<U\+[\dA-F]{4,6}>){8,}/g, (run) => {
    const spelled = run.split(/(?=<)/);
    return `${spelled.slice(0, 3).join('')}<and ${spelled.length - 3} more invisible>`;
  });
}

function excerpt(finding: Finding): Evidence {
  if (finding.quote !== undefined) return { before: '', match: plainText(finding.quote, 2 * LONGEST_MATCH), after: '' };
  const text = textOfPlace(finding);
  if (text === undefined) {
    const value = finding.path.length > 0 ? valueAt(storedItem(finding.item).definition, finding.path) : undefined;
    return { before: '', match: value === undefined ? '' : plainText(JSON.stringify(value), LONGEST_MATCH), after: '' };
  }
  const { start, end } = finding.span ?? { start: 0, end: text.length };
  const from = Math.max(0, start - SECRET_REACH);
  const to = Math.min(end, start + SECRET_REACH);
  const shown = visible(text.slice(from, to + SECRET_REACH));
  const span = shown.spanOf({ start: start - from, end: to - from });
  const match = shorten(shown.text.slice(span.start, span.end));
  if (isSecretValue(finding) || ruleInfo(finding.rule).pointsAtSecret) {
    return { before: '', match: /\[REDACTED:[\w#-]{1,60}\]/.exec(match)?.[0] ?? markerOf('secret'), after: '' };
  }
  return {
    before: tail(shown.text.slice(0, span.start)),
    match: clip(match, LONGEST_MATCH),
    after: match.length > LONGEST_MATCH ? '' : clip(shown.text.slice(span.end), CONTEXT),
  };
}

export function evidenceOf(finding: Finding): Evidence {
  const evidence = excerpt(finding);
  if (finding.decoded === undefined || ruleInfo(finding.rule).pointsAtSecret) return evidence;
  return { ...evidence, decoded: plainText(finding.decoded, LONGEST_MATCH) };
}
