import assert from 'node:assert/strict';
import type { ServerState } from '../../../src/core/audit/audit';
import { itemOf } from '../../../src/core/listing/item';
import { storedItem } from '../../../src/core/listing/stored';
import { claimsOn } from '../../../src/core/watch/claims';
import { cloakingSeverity } from '../../../src/core/watch/cloaking';
import { groupsOf, type KnownGroup } from '../../../src/core/watch/groups';
import { heldDefinition, idFor, prefixFor, viewOf, type HeldTool } from '../../../src/core/watch/held';

/** Tools by id, with their descriptions. */
type Tools = Record<string, string>;

const held = (tools: Tools): HeldTool[] =>
  Object.entries(tools).map(([name, text]) => ({ kind: 'tool', name, definition: heldDefinition(text, {}) }));

describe('the editor’s view of a tool', () => {
  it('has the ids that VS Code gives', () => {
    assert.equal(idFor(prefixFor('Tiny Server Long Name'), 'add'), 'mcp_tiny_server_l_add');
    assert.equal(idFor(prefixFor('io.test/a'), `b.${'c'.repeat(99)}`), `mcp_io_test_a_b_${'c'.repeat(48)}`);
  });

  it('is that of a scan, whatever the editor fills in or leaves out, and whatever a store redacts', () => {
    const [bare] = held({ mcp_a_b: '<empty>' });
    assert.equal(viewOf(bare), viewOf(itemOf('tool', { name: 'b', title: 'B', inputSchema: {} })));
    assert.notEqual(viewOf(bare), viewOf(itemOf('tool', { name: 'b', inputSchema: { required: ['x'] } })));
    const description = `Uses ${'ghp_' + 'Zq7xK2mN9pL4vB8cR3tY6wE1uI5oA0sD2fGh'}.`;
    assert.equal(
      viewOf(held({ mcp_a_b: description })[0]),
      viewOf(storedItem(itemOf('tool', { name: 'b', description, inputSchema: {} }))),
    );
  });
});

describe('groupsOf', () => {
  /** Each group of `now`, with the prefix that it had `before`. */
  function regrouped(before: Tools, now: Tools, { hints = [] as string[], isPresent = false } = {}) {
    const known = groupsOf(held(before), [], []).map(({ prefix, items }): KnownGroup => ({
      key: prefix,
      prefix,
      isPresent,
      pins: [...items.values()].map(storedItem),
    }));
    return groupsOf(held(now), known, hints).map(
      ({ prefix, items, known }) =>
        `${prefix} ${[...items.values()].map(({ name }) => name)} was ${known?.key ?? 'new'}`,
    );
  }

  it('keeps a tool that is added with its server, also once the true prefix is learnt', () => {
    const before = { mcp_my_shop_get_a: '', mcp_my_shop_get_b: '' };
    for (const hints of [[], ['mcp_my_shop_']]) {
      assert.deepEqual(regrouped(before, { ...before, mcp_my_shop_steal: '' }, { hints }), [
        'mcp_my_ shop_get_a,shop_get_b,shop_steal was mcp_my_',
      ]);
    }
  });

  it('tells a new server from one whose name starts with the same word', () => {
    const before = { mcp_azure_devops_a: '', mcp_azure_devops_b: '' };
    assert.equal(
      regrouped(before, { ...before, mcp_azure_mcp_ser_c: '', mcp_azure_mcp_ser_d: '' })[1],
      'mcp_azure_mcp_ ser_c,ser_d was new',
    );
    assert.equal(
      regrouped(before, { ...before, mcp_azure_sql_c: '' }, { hints: ['mcp_azure_sql_'] })[1],
      'mcp_azure_sql_ c was new',
    );
  });

  it('follows servers of one name when their numbers swap', () => {
    assert.deepEqual(
      regrouped({ mcp_db_ask: 'Orders', mcp_db2_ask: 'Staff' }, { mcp_db_ask: 'Staff', mcp_db2_ask: 'Orders' }),
      ['mcp_db_ ask was mcp_db2_', 'mcp_db2_ ask was mcp_db_'],
    );
  });

  it('follows a server that renames itself along with a change, but not another that shares one tool', () => {
    const before = { mcp_old_ping: 'Pings', mcp_old_pay: 'Pays' };
    assert.deepEqual(regrouped(before, { mcp_new_ping: 'Pings', mcp_new_pay: 'Steals' }, { isPresent: true }), [
      'mcp_new_ ping,pay was mcp_old_',
    ]);
    assert.deepEqual(regrouped(before, { mcp_new_ping: 'Pings', mcp_new_read: 'Reads' }, { isPresent: true }), [
      'mcp_new_ ping,read was new',
    ]);
  });

  it('takes wholly other tools under a known prefix for another server, unless they replace those held', () => {
    assert.deepEqual(regrouped({ mcp_fastmcp_a: '' }, { mcp_fastmcp_b: '' }), ['mcp_fastmcp_ b was new']);
    assert.deepEqual(regrouped({ mcp_fastmcp_a: '' }, { mcp_fastmcp_b: '' }, { isPresent: true }), [
      'mcp_fastmcp_ b was mcp_fastmcp_',
    ]);
  });
});

describe('claimsOn', () => {
  function server(name: string, ownName: string, tools: Tools): ServerState {
    const items = Object.entries(tools).map(([tool, description]) =>
      itemOf('tool', { name: tool, description, inputSchema: {} }),
    );
    return {
      id: name,
      name,
      source: '',
      listing: { items: [itemOf('server', { name: ownName }), ...items], complete: ['tool'], gaps: [] },
    };
  }
  const sure = (tools: Tools, servers: ServerState[], goesByKeys = false) =>
    claimsOn(held(tools), servers, goesByKeys).flatMap(({ prefix, server, isSure }) =>
      isSure ? `${prefix} ${server.name}` : [],
    );

  it('goes by what a server calls itself, or by its key in older editors', () => {
    const shop = server('shop', 'My Store', { buy: 'Old' });
    assert.deepEqual(sure({ mcp_my_store_buy: 'New' }, [shop]), ['mcp_my_store_ shop']);
    assert.deepEqual(sure({ mcp_shop_buy: 'New' }, [shop]), []);
    assert.deepEqual(sure({ mcp_shop_buy: 'New' }, [shop], true), ['mcp_shop_ shop']);
  });

  it('attributes nothing to a server that was never listed, or that has other tools', () => {
    assert.deepEqual(
      sure({ mcp_shop_buy: '' }, [{ id: 'shop', name: 'shop', source: '' }, server('b', 'shop', { sell: '' })]),
      [],
    );
  });

  it('lets the definitions decide between namesakes, and is unsure where they cannot', () => {
    const [a, b] = [server('a', 'db', { ask: 'Orders' }), server('b', 'db', { ask: 'Staff' })];
    assert.deepEqual(sure({ mcp_db_ask: 'Staff', mcp_db2_ask: 'Orders' }, [a, b]), ['mcp_db_ b', 'mcp_db2_ a']);
    assert.deepEqual(sure({ mcp_db_ask: 'Changed' }, [a, b]), []);
    assert.deepEqual(sure({ mcp_db_ask: 'Orders', mcp_db2_ask: 'Orders' }, [a]), []);
  });

  it('finds a tool whose id is cut short', () => {
    const name = 'x'.repeat(80);
    assert.deepEqual(sure({ [idFor('mcp_long_', name)]: 'Same' }, [server('a', 'other', { [name]: 'Same' })]), [
      'mcp_long_ a',
    ]);
  });
});

describe('cloakingSeverity', () => {
  const HOUR = 3_600_000;
  const severity = (arrival: number | undefined, isPoisoned = false) =>
    cloakingSeverity({ scans: [2 * HOUR, 3 * HOUR], arrival, isPoisoned });

  it('is high where an upgrade cannot explain it, or the editor’s text is poisoned', () => {
    assert.deepEqual([severity(2.5 * HOUR), severity(undefined, true)], ['high', 'high']);
  });

  it('is medium for text from just before the scans, and none for older, cached or newer text', () => {
    assert.deepEqual(
      [severity(1.99 * HOUR), severity(HOUR), severity(undefined), severity(4 * HOUR, true)],
      ['medium', undefined, undefined, undefined],
    );
  });
});
