import { entryItem } from '../config/entry-item';
import { launchAt } from '../config/launcher';
import type { Finding } from '../findings/finding';
import type { RuleId } from '../findings/rule';
import type { Item } from '../listing/item';
import type { Release } from '../listing/release';
import { serverDenial, toolDenial } from '../policy/access';
import {
  traitsBeforeLookup,
  traitsOfEntry,
  traitsOfLaunch,
  traitsOfProvided,
  withRelease,
  type ServerTraits,
} from '../policy/server-traits';
import { checkTarget } from '../scope/check';
import type { ServerState } from './audit';
import { releaseOf } from './releases';

function traitsOf(state: ServerState): ServerTraits | undefined {
  const { name, entry, listing } = state;
  if (entry) return withRelease(traitsOfEntry(entry), releaseOf(state));
  return listing?.source === 'editor' ? traitsOfProvided(name) : undefined;
}

/** Why a policy does not let this server run. Toolvet then never starts it. */
export function denialOf(state: ServerState): string | undefined {
  const lists = state.team?.policy.access ?? [];
  const traits = lists.length > 0 && !state.entry?.disabled ? traitsOf(state) : undefined;
  return traits && serverDenial(lists, traits);
}

/** Whether a policy denies it whatever its release, so that there is nothing to look up. */
export function isDeniedOutright({ entry, team }: ServerState): boolean {
  const lists = team?.policy.access ?? [];
  return (
    lists.length > 0 &&
    entry !== undefined &&
    serverDenial(lists, traitsOfEntry(entry, traitsBeforeLookup)) !== undefined
  );
}

/** Why a policy would not let the server run at this release. */
export function releaseDenialOf({ entry, team }: ServerState, release: Release): string | undefined {
  const launch = entry && launchAt(entry.launch, release);
  return launch && serverDenial(team?.policy.access ?? [], traitsOfLaunch(launch));
}

/** For each name of a tool, why a policy denies it. */
export function toolDenialOf(
  state: ServerState,
  lists = state.team?.policy.access ?? [],
): (tool: string) => string | undefined {
  return toolDenial(lists, { name: state.name, traits: lists.length > 0 ? traitsOf(state) : undefined });
}

/** Behind a guard that knows the policy, the tool is hidden and nothing is left to do. */
function deniedToolFindings(state: ServerState, items: readonly Item[]): Finding[] {
  const { guard } = state.entry ?? {};
  const known = state.team?.policy.access.filter(
    ({ isNamed, source }) => guard?.genuine && (!isNamed || source === guard.policy),
  );
  const [denialOfTool, denialByGuard] = [toolDenialOf(state), toolDenialOf(state, known)];
  return items.flatMap((item): Finding | [] => {
    const message = item.kind === 'tool' && denialOfTool(item.name);
    if (!message) return [];
    const severity = denialByGuard(item.name) ? 'info' : 'high';
    return { rule: 'disallowed-tool', severity, server: state.id, item, path: ['name'], message };
  });
}

/** What the policies deny of a server. `items` are its definitions. */
export function denialFindings(state: ServerState, items: readonly Item[]): Finding[] {
  const { id, name, entry, team } = state;
  if (!team || entry?.disabled) return [];
  const onEntry = (rule: RuleId, message: string): Finding => ({
    rule,
    severity: 'high',
    server: id,
    item: entry ? entryItem(entry) : { kind: 'config', name, definition: {} },
    path: [],
    message,
  });
  const denial = denialOf(state);
  const isOutOfScope =
    entry && entry.launch.transport !== 'stdio' && checkTarget(team.policy.scope, entry.launch.url).denied;
  return [
    ...(denial ? [onEntry('disallowed-server', denial)] : []),
    ...(isOutOfScope
      ? [
          onEntry(
            'out-of-scope',
            'A deny rule of the scope matches this address, so Toolvet does not contact the server.',
          ),
        ]
      : []),
    ...deniedToolFindings(state, items),
  ];
}
