import type { AccessList } from './policy';
import { fitsPattern, fitsTrait, type ServerTrait } from './server-pattern';
import type { ServerTraits } from './server-traits';

function allOf({ parts, whole, hints }: ServerTraits): ServerTrait[] {
  return [...parts, ...(whole ? [whole] : []), ...hints];
}

function floats(trait: ServerTrait): boolean {
  return trait.is === 'package' && !trait.pinned;
}

function denialBy({ source, allowed, denied }: AccessList, server: ServerTraits): string | undefined {
  for (const pattern of denied) {
    const trait = allOf(server).find((each) => fitsTrait(pattern, each, 'any'));
    if (!trait) continue;
    return floats(trait) && !fitsTrait(pattern, trait, 'all')
      ? `The policy ${source} denies ${pattern}, which this server may run: it names no exact version.`
      : `The policy ${source} denies ${pattern}.`;
  }
  const isAllowed = (trait: ServerTrait): boolean =>
    allowed?.some((pattern) => fitsTrait(pattern, trait, 'all')) ?? true;
  if (server.parts.every(isAllowed) || (server.whole && isAllowed(server.whole))) return undefined;
  return `The policy ${source} does not list this server among the allowed ones.`;
}

/** Why a server may not run, in a sentence that holds nothing of the server's own. Each list must let it. */
export function serverDenial(lists: readonly AccessList[], server: ServerTraits): string | undefined {
  return lists.map((list) => denialBy(list, server)).find(Boolean);
}

/** Clients fold the case and the punctuation of a tool's name. */
function folded(name: string): string {
  return name.toLowerCase().replace(/[^\w*-]/g, '_');
}

/** The same for a tool. Before the last slash, a pattern names the server by its key or as a list of servers does. */
export function toolDenial(
  lists: readonly AccessList[],
  server: { readonly name: string; readonly traits?: ServerTraits },
): (tool: string) => string | undefined {
  const rules = lists.flatMap(({ source, deniedTools }) =>
    deniedTools.flatMap((pattern) => {
      const slash = pattern.lastIndexOf('/');
      const owner = pattern.slice(0, slash);
      const isOwner =
        fitsPattern(owner.toLowerCase(), server.name.toLowerCase()) ||
        (server.traits && allOf(server.traits).some((trait) => fitsTrait(owner, trait, 'any')));
      return isOwner
        ? { tool: folded(pattern.slice(slash + 1)), message: `The policy ${source} denies ${pattern}.` }
        : [];
    }),
  );
  return (tool) => rules.find((rule) => fitsPattern(rule.tool, folded(tool)))?.message;
}
