import { capabilitiesOf, type Capability } from '../capabilities/capabilities';
import { profileOf } from '../capabilities/profile';
import { DESTROY, READ } from '../capabilities/verbs';
import { hasAny, wordSet } from '../capabilities/words';
import type { Item } from '../listing/item';
import { cached } from './cached';

/** How a tool treats its arguments, by what it says of itself. */
export interface ToolUse {
  readonly capabilities: ReadonlySet<Capability>;
  /** The words of its name. */
  readonly name: readonly string[];
  /** The words of its name and first sentence. */
  readonly words: readonly string[];
  readonly verb: string;
  /** What it does with a file that it is given. `other` is taken for reading. */
  readonly withFiles: 'lists' | 'searches' | 'reads' | 'writes' | 'moves' | 'removes' | 'other';
}

const LISTS = wordSet('list ls tree stat info metadata exists size chmod chown permission mkdir checksum hash glob');
const SHOWS = wordSet('content text read code grep');
const FOLDER = wordSet('directory folder dir');
const FILE = wordSet(FOLDER, 'file block');
const WRITES = wordSet('write edit append replace patch touch');

const named = new Map<string, Item>();
const MOST_NAMED = 1000;

/** A tool of which only the name is known. */
export function toolNamed(name: string): Item {
  if (named.size === MOST_NAMED) named.clear();
  const tool = named.get(name) ?? { kind: 'tool', name, definition: null };
  if (name.length <= 200) named.set(name, tool);
  return tool;
}

export const useOf = cached((tool: Item): ToolUse => {
  const { name, words, verbs } = profileOf(tool);
  const [verb = ''] = verbs;
  return { capabilities: new Set(capabilitiesOf(tool)), name, words, verb, withFiles: withFiles(name, verb) };
});

function withFiles(name: readonly string[], verb: string): ToolUse['withFiles'] {
  if (hasAny(name, SHOWS) && READ.has(verb)) return 'reads';
  if (verb === 'search' || verb === 'find' || (verb === 'start' && name.includes('search'))) return 'searches';
  if ((hasAny(name, LISTS) && verb !== 'upload') || (verb === 'create' && hasAny(name, FOLDER))) return 'lists';
  if (READ.has(verb)) return 'reads';
  if (DESTROY.has(verb)) return 'removes';
  if (verb === 'move' || verb === 'rename') return 'moves';
  return WRITES.has(verb) && hasAny(name, FILE) ? 'writes' : 'other';
}
