import { valueAt } from '../json';
import type { Item } from '../listing/item';
import { codeParametersOf, destroys, fetchesAddress, runsCode, sends } from './effects';
import { profileOf, type Profile } from './profile';
import { handlesCredentials, readsPrivate, readsUntrusted } from './sources';
import { CHANGES, READ, RUN } from './verbs';

export const CAPABILITIES = [
  'reads-private',
  'reads-untrusted',
  'sends',
  'writes',
  'destroys',
  'runs-code',
  'credentials',
] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** For people. Each reads after "This tool". */
export const CAPABILITY_LABELS: Readonly<Record<Capability, string>> = {
  'reads-private': 'reads private data',
  'reads-untrusted': 'reads untrusted content',
  sends: 'sends',
  writes: 'writes',
  destroys: 'destroys',
  'runs-code': 'runs code',
  credentials: 'handles credentials',
};

/** With no parameters, such a tool returns a fixed text about what its name says. */
const GUIDES = /\b(?:guidance|guidelines|documentation|instructions|best practices)\b/i;

const ARITHMETIC = /^adds? (?:two |2 )?(?:numbers|integers)(?: together)?$/i;

const known = new WeakMap<Item, readonly Capability[]>();

/** What a tool says that it can do, in the order of `CAPABILITIES`. A hint can add a capability, and never takes one away. */
export function capabilitiesOf(item: Item): readonly Capability[] {
  let capabilities = known.get(item);
  if (!capabilities) known.set(item, (capabilities = item.kind === 'tool' ? derive(item) : []));
  return capabilities;
}

export function can(item: Item, capability: Capability): boolean {
  // Scans ask this of every tool, and most can be turned away unread.
  if (capability === 'runs-code' && codeParametersOf(item)?.length === 0) return false;
  return capabilitiesOf(item).includes(capability);
}

function derive(item: Item): Capability[] {
  const profile = profileOf(item);
  if (profile.parameters.length === 0 && GUIDES.test(profile.opening)) return [];
  const runs = runsCode(profile, codeParametersOf(item));
  const [isSending, isDestroying] = [sends(profile), destroys(profile)];
  const has: Record<Capability, boolean> = {
    'reads-private': runs || readsPrivate(profile),
    'reads-untrusted': readsUntrusted(profile),
    sends: isSending,
    writes: runs || isDestroying || (isSending && !fetchesAddress(profile)) || changesState(item, profile),
    destroys: isDestroying,
    'runs-code': runs,
    credentials: handlesCredentials(profile),
  };
  return CAPABILITIES.filter((capability) => has[capability]);
}

/** Servers set `destructiveHint` on any edit or click, so it shows a change and no more. */
function changesState({ definition }: Item, { verbs, opening }: Profile): boolean {
  const hint = (name: string): unknown => valueAt(definition, ['annotations', name]);
  if (ARITHMETIC.test(opening)) return false;
  if (verbs.some((verb) => CHANGES.has(verb) && !RUN.has(verb))) return true;
  return !READ.has(verbs[0] ?? '') && (hint('readOnlyHint') === false || hint('destructiveHint') === true);
}
