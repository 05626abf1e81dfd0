import assert from 'node:assert/strict';
import fc from 'fast-check';
import { valueAt } from '../../../src/core/json';
import { readSavedListing } from '../../../src/core/listing/saved';
import { fuzzOptions } from '../../support/fuzz';
import { tool } from '../../support/tools';

const add = tool('add');
const reply = (result: object) => ({ jsonrpc: '2.0', id: 1, result });
const read = (root: unknown) => readSavedListing(root as never);

describe('saved listings', () => {
  const shapes = {
    'a JSON-RPC reply': reply({ tools: [add] }),
    'a result': { tools: [add] },
    'a bare array': [add],
    'one tool': add,
    'a tool with input_schema': { name: 'add', input_schema: {} },
    'a tool with parameters': [{ name: 'add', parameters: {} }],
    'a function': [{ type: 'function', function: add }],
    'a tool that has a key named tools': { ...add, tools: [] },
    'two pages': [reply({ tools: [], nextCursor: '' }), reply({ tools: [add] })],
  };
  for (const [shape, root] of Object.entries(shapes)) {
    it(`reads ${shape}`, () => {
      const { items, gaps, complete } = read(root)!;
      assert.deepEqual(
        [items.map(({ kind, name }) => `${kind} ${name}`), gaps, complete],
        [['tool add'], [], ['tool']],
      );
    });
  }

  it('reads instructions, prompts, resources and templates', () => {
    const root = {
      instructions: 'Hello.',
      prompts: [{ name: 'p' }],
      resources: [{ uri: 'a://r' }],
      resourceTemplates: [{ uriTemplate: 'a://{t}' }],
    };
    assert.deepEqual(
      read(root)!.items.map((item) => item.name),
      ['p', 'a://r', 'a://{t}', 'instructions'],
    );
  });

  it('does not take a package’s manifest for a tool', () => {
    assert.equal(read({ name: 'app', version: '1.0.0', description: 'An app.' }), undefined);
  });

  it('reads templates under the name that Python saves them by', () => {
    assert.equal(read({ tools: [], resource_templates: [{ uriTemplate: 'a://{t}' }] })!.items[0].kind, 'template');
  });

  it('makes a gap of a missing page, an error and a list that is none', () => {
    assert.match(read({ tools: [add], nextCursor: 'x' })!.gaps[0].reason, /later pages are missing/);
    assert.match(read({ jsonrpc: '2.0', error: { code: -32603, message: 'offline' } })!.gaps[0].reason, /offline/);
    assert.match(read({ jsonrpc: '2.0', error: { code: -32601 } })!.gaps[0].reason, /no definitions/);
    assert.match(read({ tools: 'many' })!.gaps[0].reason, /not a list/);
  });

  it('makes a gap of a greeting with no tools, and of any sign of another page', () => {
    const greeting = reply({ protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 's' } });
    for (const root of [greeting, [greeting, reply({ prompts: [] })], { capabilities: {}, supportedVersions: [] }])
      assert.match(read(root)!.gaps[0].reason, /not its tools/);
    assert.deepEqual(read([greeting, reply({ tools: [add], next_cursor: null })])!.gaps, []);
    for (const more of [
      { next_cursor: 'x' },
      { nextCursor: 2 },
      { has_more: true },
      { pagination: { nextPageToken: 'x' } },
    ])
      assert.match(read({ tools: [add], ...more })!.gaps[0].reason, /later pages are missing/);
  });

  it('judges tools in a shape that it does not know, with a gap', () => {
    const { items, gaps, complete } = read({ data: { servers: [{ offers: [add] }] } })!;
    assert.deepEqual([items.map(({ name }) => name), complete], [['add'], []]);
    assert.match(gaps[0].reason, /shape that Toolvet does not know/);
  });

  it('reads a result beside other keys, and the replies of both eras', () => {
    assert.equal(read({ instructions: 'Hello.', result: { tools: [add] } })!.items[1].name, 'add');
    const listed = (...tools: object[]) => ({ 'tools/list': reply({ tools }) });
    const { items, paths } = read({ responses: listed(add), modernResponses: listed(add, tool('new')) })!;
    assert.deepEqual(
      items.map(({ era }) => era),
      [undefined, 'modern'],
    );
    assert.deepEqual(paths.get(items[1]), ['modernResponses', 'tools/list', 'result', 'tools', 1]);
  });

  it('takes 20,000 items and refuses one more', () => {
    assert.equal(read(Array(20_000).fill(add))!.items.length, 20_000);
    assert.match(read(Array(20_001).fill(add))!.gaps[0].reason, /20,000 items/);
  });

  it('does not take other JSON for a listing', () => {
    for (const root of [null, 'text', [1, 2], { compilerOptions: {} }]) assert.equal(read(root), undefined);
  });

  it('knows where each item stands, in any JSON', () => {
    const key = fc.constantFrom(
      'tools',
      'result',
      'name',
      'description',
      'inputSchema',
      'jsonrpc',
      'error',
      'prompts',
      'instructions',
      'responses',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.string(),
        fc.constant(null),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 3 }),
      ),
    }));
    fc.assert(
      fc.property(value, (root) => {
        for (const [item, path] of read(root)?.paths ?? []) {
          if (item.kind !== 'server') assert.equal(valueAt(root as never, path), item.definition);
        }
      }),
      fuzzOptions,
    );
  });
});
