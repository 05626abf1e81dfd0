import type { ServerAudit } from '../../../core/audit/audit';
import { atLeast, type Severity } from '../../../core/findings/severity';
import { hasChanged, whyUnchecked } from '../../../core/report/status';
import type { Refusal } from '../../../core/trust/record';
import { openRefusals } from '../../../core/trust/refusals';
import type { Icon } from '../../protocol';

export const ICONS = {
  changed: { id: 'diff-modified', colour: 'problemsErrorIcon.foreground' },
  failed: { id: 'debug-disconnect', colour: 'problemsWarningIcon.foreground' },
  stopped: { id: 'circle-slash', colour: 'problemsErrorIcon.foreground' },
  action: { id: 'arrow-right', colour: 'textLink.foreground' },
  allowed: { id: 'unlock' },
  approved: { id: 'verified', colour: 'testing.iconPassed' },
  ignored: { id: 'eye-closed' },
  quiet: { id: 'check' },
} satisfies Record<string, Icon>;

export function severityIcon(severity: Severity): Icon {
  if (atLeast(severity, 'high')) return { id: 'error', colour: 'problemsErrorIcon.foreground' };
  return severity === 'medium'
    ? { id: 'warning', colour: 'problemsWarningIcon.foreground' }
    : { id: 'info', colour: 'problemsInfoIcon.foreground' };
}

export function serverIcon(server: ServerAudit): Icon {
  const {
    groups: [worst],
    entry,
    listing,
    ignored,
    record,
    changes,
  } = server;
  if (hasChanged(server)) return ICONS.changed;
  if (worst && atLeast(worst.severity, 'medium')) return severityIcon(worst.severity);
  if (openCalls(server).length > 0) return ICONS.stopped;
  if (whyUnchecked(server))
    return listing?.gaps.length ? ICONS.failed : { id: entry?.disabled ? 'circle-slash' : 'question' };
  if (changes.length > 0) return { id: 'diff-removed' };
  if (worst) return severityIcon(worst.severity);
  if (ignored.length > 0) return ICONS.ignored;
  return record?.baseline.pins.some(({ approved }) => approved) ? ICONS.approved : ICONS.quiet;
}

export function openCalls({ record }: ServerAudit): Refusal[] {
  return record ? openRefusals(record).filter(({ answer }) => !answer) : [];
}

/** It has a finding of medium or worse, a stopped call that nobody has looked at, or a failed scan. */
export function needsAttention(server: ServerAudit): boolean {
  const {
    groups: [worst],
    listing,
  } = server;
  return atLeast(worst?.severity ?? 'info', 'medium') || Boolean(listing?.gaps.length) || openCalls(server).length > 0;
}
