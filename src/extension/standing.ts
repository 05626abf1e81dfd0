import * as vscode from 'vscode';
import type { ServerAudit } from '../core/audit/audit';
import { findingGroupsOf } from '../core/catalogue/group';
import { atLeast, type Severity } from '../core/findings/severity';
import { isOnlyOutdated } from '../core/listing/outdated';
import { counted } from '../core/phrases';
import { groupsOfServer } from '../core/report/page';

/** How a state looks on every surface. None of the words is "safe". */
export interface Standing {
  readonly words: string;
  readonly icon: vscode.ThemeIcon;
}

function icon(id: string, colour?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(id, colour === undefined ? undefined : new vscode.ThemeColor(colour));
}

export const ICONS = {
  changed: icon('diff-modified', 'problemsErrorIcon.foreground'),
  failed: icon('debug-disconnect', 'problemsWarningIcon.foreground'),
  approved: icon('verified', 'testing.iconPassed'),
  ignored: icon('eye-closed'),
  quiet: icon('check'),
};

export function severityIcon(severity: Severity): vscode.ThemeIcon {
  if (atLeast(severity, 'high')) return icon('error', 'problemsErrorIcon.foreground');
  return severity === 'medium'
    ? icon('warning', 'problemsWarningIcon.foreground')
    : icon('info', 'problemsInfoIcon.foreground');
}

/** A removal waits in the review too, but is no cause for alarm. */
export function hasChanged({ changes }: ServerAudit): boolean {
  return changes.some(({ is }) => is !== 'removed');
}

function whyUnchecked({ entry, listing }: ServerAudit): string | undefined {
  if (entry?.disabled) return 'disabled';
  if (!listing) return 'not scanned';
  if (isOnlyOutdated(listing)) return 'needs a rescan';
  return listing.gaps.length > 0 ? 'scan incomplete' : undefined;
}

export function standingOf(server: ServerAudit, isScanning = false): Standing {
  const { entry, listing, pins } = server;
  const stories = groupsOfServer(server);
  const [worst] = stories;
  const found = counted(stories.length, 'finding');
  const unchecked = whyUnchecked(server);
  if (isScanning) return { words: 'scanning', icon: icon('loading~spin') };
  if (hasChanged(server)) return { words: 'changed', icon: ICONS.changed };
  if (worst && atLeast(worst.severity, 'medium')) {
    return { words: unchecked ? `${found}, ${unchecked}` : found, icon: severityIcon(worst.severity) };
  }
  if (unchecked) {
    return { words: unchecked, icon: listing ? ICONS.failed : icon(entry?.disabled ? 'circle-slash' : 'question') };
  }
  if (server.ignored.length > 0)
    return { words: `${findingGroupsOf(server.ignored).length} ignored`, icon: ICONS.ignored };
  if (pins?.items.some(({ approved }) => approved)) return { words: 'approved', icon: ICONS.approved };
  return worst
    ? { words: counted(stories.length, 'minor finding'), icon: severityIcon(worst.severity) }
    : { words: 'no findings', icon: ICONS.quiet };
}

/** "5 findings · block 92 · 4 tools". */
export function summaryOf(server: ServerAudit, isScanning = false): string {
  const { verdict, score, tools, listing } = server;
  const contents = listing?.items.length ? [counted(tools, 'tool')] : [];
  return [standingOf(server, isScanning).words, `${verdict} ${score}`, ...contents].join(' · ');
}

/** It has a finding of medium or worse, or its scan failed. */
export function needsAttention({ findings: [worst], listing }: ServerAudit): boolean {
  return atLeast(worst?.severity ?? 'info', 'medium') || Boolean(listing?.gaps.length);
}
