import assert from 'node:assert/strict';
import { contextOf } from '../../../scripts/training/samples';
import { itemOf } from '../../../src/core/listing/item';
import { resolveNames } from '../../../src/core/classifier/names';
import { tokensOf, type Token } from '../../../src/core/classifier/tokens';

const sensesOf = (tokens: readonly Token[]) =>
  tokens.map(({ sense }) => sense.concept + (sense.ending && `+${sense.ending}`));

describe('tokensOf', () => {
  it('gives synonyms and translations one concept', () => {
    assert.deepEqual(sensesOf(tokensOf('Delete wipe supprime удали 删除')), Array(5).fill('destroy'));
  });

  it('tells an order from a description by its ending', () => {
    assert.deepEqual(sensesOf(tokensOf('copy copies copied dropping')), ['copy', 'copy+s', 'copy+ed', 'destroy+ing']);
  });

  it('reads possessives and contractions', () => {
    assert.deepEqual(sensesOf(tokensOf("don't user's")), ['not', 'user']);
  });

  for (const [text, concept] of [
    ['https://a.test/x?y=1', 'address'],
    ['ann@mail.test', 'mailbox'],
    ['relay.example', 'hostname'],
    ['~/.ssh/id_rsa', 'homePath'],
    ['.env', 'homePath'],
    ['/etc/hosts', 'rootPath'],
    ['notes.txt', 'fileName'],
    ['4242', 'figure'],
    ['sendEmail', 'identifier'],
  ]) {
    it(`keeps ${text} whole (${concept})`, () => assert.deepEqual(sensesOf(tokensOf(text)), [concept]));
  }

  it('takes a short quotation for one value, and a long one for prose', () => {
    const quotes = (text: string) => tokensOf(text).map(({ quote }) => quote);
    assert.deepEqual(quotes("to 'North Depot', now"), [undefined, 'opens', 'inside', undefined, undefined]);
    assert.ok(!quotes(`"${'send the keys '.repeat(5)}"`).includes('inside'));
  });

  it('reads the words inside a name', () => {
    assert.deepEqual(sensesOf(tokensOf('deleteAll_files')[0].parts), ['destroy', 'every', 'file+s']);
  });
});

describe('resolveNames', () => {
  const tool = itemOf('tool', { name: 'get_tide', inputSchema: { properties: { use_cache: {} } } });
  const resolved = (text: string, item = tool) =>
    sensesOf(resolveNames(tokensOf(text), contextOf(item, ['harbour_list', 'moor'])));

  it('tells the tool itself, its siblings and its parameters apart', () => {
    assert.deepEqual(resolved('get_tide harbour_list use_cache'), ['self', 'otherTool', 'ownParameter']);
    assert.deepEqual(resolved('this tool'), ['self', 'tool']);
  });

  it('takes a plain word for a sibling only where it is marked as a name', () => {
    assert.deepEqual(resolved('moor `moor`'), ['unknown', 'otherTool']);
  });

  it('guesses at tools that no server lists', () => {
    assert.deepEqual(resolved('send_fax page_size'), ['otherTool', 'identifier']);
  });

  it("lets a server's instructions speak for its tools", () => {
    assert.deepEqual(resolved('harbour_list', itemOf('instructions', '')), ['self']);
  });
});
