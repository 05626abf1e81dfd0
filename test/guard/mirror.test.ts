import assert from 'node:assert/strict';
import type { ServerRecord } from '../../src/core/audit/record';
import { itemOf, type Item } from '../../src/core/listing/item';
import { storedItem } from '../../src/core/listing/stored';
import { NO_PINS, type Pin, type ServerPins } from '../../src/core/pins/pins';
import { withGuardNews, withWithheld, type GuardNews } from '../../src/guard/store/mirror';
import { emptyRecord } from '../../src/guard/store/record';

const [v1, v2, v3] = [1, 2, 3].map((version) =>
  storedItem(itemOf('tool', { name: 'buy', description: `v${version}` })),
);
const approved = (pin: Pin): Pin => ({ ...pin, approved: true });
const pinsOf = (...items: Pin[]): ServerPins => ({ kinds: ['tool'], items });
const texts = (items: readonly Item[] = []) =>
  items.map(({ definition }) => (definition as { description: string }).description).join();
const changedTo = (item: Pin) => ({ item, unpinned: true, before: v1, rules: [] });

describe('what the editor takes up from a guard', () => {
  const recordOf = (pin: Pin, listed: Pin): ServerRecord => ({
    pins: pinsOf(pin),
    listing: { items: [listed], complete: ['tool'], gaps: [] },
    redacted: [],
  });

  function after(record: ServerRecord, guard: ServerPins, news: Partial<GuardNews> = {}) {
    const { pins, listing } = withGuardNews(record, guard, {
      approved: [],
      withheld: [],
      earlier: pinsOf(v1),
      ...news,
    });
    return `pinned ${texts(pins?.items)}, listed ${texts(listing?.items)}`;
  }

  it('is all of its pins for a server that was never scanned', () => {
    assert.equal(after({ redacted: [] }, pinsOf(v1)), 'pinned v1, listed v1');
    assert.equal(after({ redacted: [] }, NO_PINS), 'pinned , listed ');
  });

  it('is never a definition that the guard only saw', () => {
    assert.equal(after(recordOf(v1, v2), pinsOf(v2)), 'pinned v1, listed v2');
  });

  it('is an approval, which hides no later change that a scan found during the review', () => {
    const news = { approved: [approved(v2)] };
    assert.equal(after(recordOf(v1, v1), pinsOf(approved(v2)), news), 'pinned v2, listed v2');
    assert.equal(after(recordOf(approved(v2), v1), pinsOf(approved(v2)), news), 'pinned v2, listed v2');
    assert.equal(after(recordOf(approved(v2), v3), pinsOf(approved(v2)), news), 'pinned v2, listed v3');
  });

  it('is a withheld definition only where it overtakes a change that a scan found', () => {
    assert.equal(after(recordOf(v1, v2), pinsOf(v1), { withheld: [changedTo(v3)] }), 'pinned v1, listed v3');
    assert.equal(after(recordOf(v1, v1), pinsOf(v1), { withheld: [changedTo(v3)] }), 'pinned v1, listed v1');
  });
});

describe('withWithheld', () => {
  function shown(pin: Pin, listed: Pin) {
    const guard = { ...emptyRecord({ name: 'shop', folder: '/' }), withheld: [changedTo(v2)] };
    const { pins, items } = withWithheld({ items: [listed], pins: pinsOf(pin) }, guard);
    return `${texts(pins?.items)} to ${texts(items)}`;
  }

  it('shows the guard’s change, but not over a scan’s', () => {
    assert.deepEqual([shown(v1, v1), shown(v1, v3)], ['v1 to v2', 'v1 to v3']);
  });

  it('shows a change that only the guard still waits on', () => {
    assert.equal(shown(v2, v2), 'v1 to v2');
  });
});
