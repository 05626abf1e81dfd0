import { isJsonObject, valueAt, type Json } from '../json';
import type { Item } from './item';

export const SKILLS_EXTENSION = 'io.modelcontextprotocol/skills';

/** What a server may offer and a scan does not read. Each completes "Not read: …". */
export const UNREAD = {
  prompts: 'the text of its prompts',
  resources: 'the content of its resources',
  apps: 'the pages of its apps',
  skills: 'the files of its skills',
  events: 'its events',
  extensions: 'protocol extensions that Toolvet does not know',
  unsavedLists: 'the prompts or resources that it declares, which the file lacks',
  release: 'the code of its package, which has no release that Toolvet can pin',
  lateTools: 'any tools that it announces later',
  modernEra: 'what it offers in protocol 2026-07-28, where it gave no clear answer',
} as const;

/** Tasks only deliver a call's result later, and so offer nothing of their own. */
const BY_EXTENSION = new Map<string, string | null>([
  [SKILLS_EXTENSION, UNREAD.skills],
  ['io.modelcontextprotocol/events', UNREAD.events],
  ['io.modelcontextprotocol/ui', UNREAD.apps],
  ['io.modelcontextprotocol/tasks', null],
]);

export function extensionsOf(capabilities: Json | undefined): string[] {
  const extensions = valueAt(capabilities ?? null, ['extensions']);
  return isJsonObject(extensions) ? Object.keys(extensions) : [];
}

/** What lies behind these definitions and capabilities. */
export function unreadBehind(items: readonly Item[], capabilities: Json | undefined): string[] {
  const extensions = extensionsOf(capabilities).map((id) =>
    BY_EXTENSION.has(id) ? BY_EXTENSION.get(id) : UNREAD.extensions,
  );
  return [...new Set([...items.map(behindItem), ...extensions])].filter((text) => typeof text === 'string');
}

function behindItem({ kind, name, definition }: Item): string | undefined {
  if (kind === 'prompt') return UNREAD.prompts;
  if (kind === 'resource' || kind === 'template') return name.startsWith('ui://') ? UNREAD.apps : UNREAD.resources;
  const page = valueAt(definition, ['_meta', 'ui', 'resourceUri']) ?? valueAt(definition, ['_meta', 'ui/resourceUri']);
  return page === undefined ? undefined : UNREAD.apps;
}
