import type { Item } from '../listing/item';
import { passagesOf } from '../text/passages';
import { everyday, says, type Pattern } from '../text/patterns';

export const CAPABILITIES = ['private-data', 'untrusted-content', 'sends-out', 'files', 'network', 'shell'] as const;
export type Capability = (typeof CAPABILITIES)[number];

const WORDING: Readonly<Record<Capability, Pattern>> = {
  'private-data': everyday('read file, inbox, secret, database'),
  'untrusted-content': everyday('fetch, scrape, browse, web search'),
  'sends-out': everyday('send, post, upload, publish'),
  files: everyday('file, files, directory'),
  network: everyday('url, http, web, fetch'),
  shell: everyday('shell, bash, command, terminal'),
};

/** What a tool can do, going by what it says of itself. */
export function capabilitiesOf(item: Item): readonly Capability[] {
  const name = item.kind === 'tool' ? passagesOf(item.name.slice(0, 400))[0]?.sentences[0] : undefined;
  return name ? CAPABILITIES.filter((capability) => says(name, WORDING[capability])) : [];
}
