import type { Audit } from '../../../core/audit/audit';
import { counted } from '../../../core/phrases';
import { hasChanged, whyUnchecked } from '../../../core/report/status';
import type { HookState, StatusView } from '../../protocol';
import type { Workspace } from '../workspace/workspace';
import { needsAttention } from './icons';
import { isStartable } from './server-traits';

/** The most urgent thing that is true. */
function headline({ servers, gaps }: Audit): string {
  const changed = servers.filter(hasChanged).length;
  const flagged = servers.filter(needsAttention).length;
  const unscanned = servers.filter((server) => isStartable(server) && whyUnchecked(server)).length;
  if (changed > 0) return `${changed} changed`;
  if (flagged > 0) return `${flagged} to look at`;
  if (unscanned > 0) return `${unscanned} not scanned`;
  return gaps.length > 0 ? 'incomplete' : `${servers.filter(({ listing }) => listing).length} checked`;
}

const WITHOUT_HOOK: Record<HookState, string | undefined> = {
  on: undefined,
  off: 'The setting toolvet.checkCalls is off, so only a guard stops a changed tool.',
  'off in the editor':
    'The settings chat.useHooks and chat.plugins.enabled must be on for Toolvet to stop a changed tool. Until then only a guard does.',
  unsupported: 'This editor is too old to let Toolvet stop a changed tool. Update it, or use Protect All Servers.',
};

function hintOf({ audit: { servers }, scanning, window }: Workspace): string | undefined {
  if (servers.length === 0 || scanning.size > 0) return undefined;
  if (!window.isTrusted) return 'Restricted Mode: configs are checked, but no server is started.';
  const hints = [
    WITHOUT_HOOK[window.hook],
    !servers.some(({ listing }) => listing) &&
      'Only the configs are checked so far. Use Rescan All Servers, above, to check the tools.',
  ];
  return hints.filter(Boolean).join(' ') || undefined;
}

export function statusOf(workspace: Workspace): StatusView {
  const { audit, scanning } = workspace;
  const words = scanning.size > 0 ? 'scanning' : headline(audit);
  const value = audit.servers.filter(needsAttention).length;
  const bar = {
    text: `$(${scanning.size > 0 ? 'loading~spin' : 'shield'}) MCP: ${words}`,
    tooltip: `Toolvet: ${counted(audit.servers.length, 'MCP server')}, ${words}`,
    isWarning: audit.servers.some(hasChanged),
  };
  return {
    bar: audit.servers.length + audit.gaps.length > 0 ? bar : undefined,
    badge: value > 0 ? { value, tooltip: `${counted(value, 'MCP server')} to look at` } : undefined,
    hint: hintOf(workspace),
    hasChanges: audit.servers.some(({ changes }) => changes.length > 0),
  };
}
