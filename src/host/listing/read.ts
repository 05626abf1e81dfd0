import { setTimeout as delay } from 'node:timers/promises';
import { valueAt, type Json } from '../../core/json';
import { LISTS, type Item } from '../../core/listing/item';
import { extensionsOf, SKILLS_EXTENSION } from '../../core/listing/unread';
import type { Greeting } from './greeting';
import { LimitError, pagesOf, type List, type Requester } from './pages';
import type { ListingSession } from './session';

/** Some servers register tools once they are initialised, or once they know the roots. */
const SETTLE_MS = 100;
/** A server that says its tools may change, and has none yet, is probably still loading them. */
const FIRST_TOOLS_MS = 3000;
const MOST_READINGS = 3;
/** Some servers never answer a method that they do not know. */
const UNDECLARED_WAIT_MS = 300;

/** A skill is a resource, whose entry in this list tells a model when to load it. */
export const SKILLS: List = { kind: 'resource', method: 'skills/list', key: 'skills' };

export interface ListReading {
  readonly list: List;
  readonly items: readonly Item[];
  readonly failure?: unknown;
}

/** Reads all lists, and again those that change meanwhile. */
export async function readLists(session: ListingSession, { era, result, time, ask }: Greeting): Promise<ListReading[]> {
  const started = performance.now();
  const hasSkills = extensionsOf(valueAt(result, ['capabilities'])).includes(SKILLS_EXTENSION);
  const declared = [...declaredLists(result), ...(hasSkills ? [SKILLS] : [])];
  const changing = declared.map(capabilityOf).filter((capability) => mayChange(result, capability));
  session.startReading();
  if (era === 'modern' && changing.length > 0) {
    const notifications = Object.fromEntries(changing.map((capability) => [`${capability}ListChanged`, true]));
    ask('subscriptions/listen', { notifications }).catch(() => undefined);
  }

  const readings = new Map<List, ListReading>();
  const keep = (reading: ListReading): unknown => {
    const earlier = readings.get(reading.list);
    return readings.set(reading.list, reading.failure && earlier ? { ...reading, items: earlier.items } : reading);
  };
  (await Promise.all(declared.map((list) => readList(list, ask)))).forEach(keep);
  // These come second, because an unknown method is enough to crash some servers.
  const patience = UNDECLARED_WAIT_MS + 2 * (performance.now() - started);
  const undeclared = LISTS.filter((list) => !declared.includes(list));
  (await Promise.all(undeclared.map((list) => readUndeclared(list, ask, patience)))).forEach(keep);

  if (changing.length > 0) await delay(Math.max(0, time + SETTLE_MS - performance.now()));
  for (let reading = 1; reading < MOST_READINGS; reading++) {
    if (mayAddTools(result, [...readings.values()])) await session.changeOf('tools', time + FIRST_TOOLS_MS);
    const stale = LISTS.filter((list) => session.changed.has(capabilityOf(list)) && !readings.get(list)?.failure);
    session.startReading();
    const again = stale.map((list) =>
      declared.includes(list) ? readList(list, ask) : readUndeclared(list, ask, patience),
    );
    (await Promise.all(again)).forEach(keep);
  }
  return [...LISTS, SKILLS].flatMap((list) => readings.get(list) ?? []);
}

/** Whether the server has listed no tool, and says that this may change. */
export function mayAddTools(greeting: Json, readings: readonly ListReading[]): boolean {
  const isEmpty = ({ list, items, failure }: ListReading): boolean =>
    list.kind === 'tool' && items.length === 0 && !failure;
  return mayChange(greeting, 'tools') && readings.some(isEmpty);
}

function mayChange(greeting: Json, capability: string): boolean {
  return Boolean(valueAt(greeting, ['capabilities', capability, 'listChanged']));
}

/** `tools`, `prompts` or `resources`. */
export function capabilityOf({ method }: List): string {
  return method.slice(0, method.indexOf('/'));
}

/** A server that declares nothing is still there to offer tools. */
export function declaredLists(greeting: Json): List[] {
  const declared = LISTS.filter((list) => valueAt(greeting, ['capabilities', capabilityOf(list)]));
  return declared.length > 0 ? declared : [LISTS[0]];
}

export async function readList(list: List, ask: Requester): Promise<ListReading> {
  const pages: Item[][] = [];
  try {
    for await (const page of pagesOf(list, ask)) pages.push(page);
    return { list, items: pages.flat() };
  } catch (failure) {
    return { list, items: pages.flat(), failure };
  }
}

/** Some clients ask for lists that were not declared. The server owes no answer, but what it does send counts. */
async function readUndeclared(list: List, ask: Requester, patienceMs: number): Promise<ListReading> {
  const silence = (): Promise<Json> => delay(patienceMs, { [list.key]: [] }, { ref: false });
  const reading = await readList(list, (method, params) =>
    'cursor' in params ? ask(method, params) : Promise.race([ask(method, params), silence()]),
  );
  return reading.items.length > 0 || reading.failure instanceof LimitError ? reading : { list, items: [] };
}
