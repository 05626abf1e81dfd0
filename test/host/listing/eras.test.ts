import assert from 'node:assert/strict';
import type { Listing } from '../../../src/core/listing/item';
import { UNREAD } from '../../../src/core/listing/unread';
import { listServer } from '../../../src/host/listing/list';
import { scanJson } from '../../support/cli';
import { httpServer } from '../../support/http-server';
import {
  listening,
  MODERN_SERVER,
  nodeTarget,
  remoteServer,
  scriptedServer,
  tool,
  type Script,
} from '../../support/servers';
import { POISON } from '../../support/tools';

const summary = ({ items, gaps, eras }: Listing) => ({
  items: items.map(({ name, era }) => (era ? `${name} (${era})` : name)),
  gaps,
  eras,
});
const BOTH = { gaps: [], eras: ['legacy', 'modern'] };

describe('listing both eras', () => {
  const script: Script = {
    tools: [tool('same'), tool('differs'), tool('old')],
    modern: { tools: [tool('same'), tool('differs', 'Otherwise.'), tool('new')] },
  };
  const items = ['server', 'same', 'differs (legacy)', 'old (legacy)', 'differs (modern)', 'new (modern)'];

  for (const [locks, starts] of [
    [undefined, 1],
    ['refusing', 2],
    ['silently', 3],
  ] as const) {
    it(`tags what differs, in ${starts} starts of a server that ${locks ? `locks ${locks}` : 'does not lock'}`, async () => {
      const server = scriptedServer({ ...script, locks });
      assert.deepEqual(summary(await listServer(server.target)), { items, ...BOTH });
      assert.equal(server.starts().length, starts);
    });
  }

  it('tags what differs on a remote server', async () => {
    const server = await remoteServer(script);
    assert.deepEqual(summary(await listServer(server.target).finally(server.stop)), { items, ...BOTH });
  });

  for (const [description, greet] of [
    ['Greets a person.', ['greet']],
    ['Says hello.', ['greet (legacy)', 'greet (modern)']],
  ] as const) {
    it(`finds ${greet.join(' and ')} in the 2.x SDK's server, over stdio and HTTP`, async () => {
      const env = { LEGACY_DESCRIPTION: description };
      const remote = await listening([MODERN_SERVER, 'http'], 'http', env);
      const listings = await Promise.all(
        [{ ...nodeTarget(MODERN_SERVER), env }, remote.target].map((target) => listServer(target)),
      );
      remote.stop();
      for (const listing of listings)
        assert.deepEqual(summary(listing), { items: ['server', 'instructions', ...greet], ...BOTH });
    });
  }

  it('blocks a server that is poisoned in 2026-07-28 only', async () => {
    const server = scriptedServer({ tools: [tool('a')], modern: { tools: [tool('a', POISON)] } });
    const { code, servers } = await scanJson(['--', ...server.argv]);
    assert.deepEqual([code, servers[0].verdict], [1, 'block']);
  });

  for (const fault of ['hang', 'error'] as const) {
    it(`is a gap when server/discover meets with ${fault}, and the lists are modern all the same`, async () => {
      const server = scriptedServer({
        tools: [],
        modern: { tools: [tool('a')] },
        faults: { 'server/discover': fault },
      });
      const { gaps, eras } = await listServer(server.target, { timeoutSeconds: 5 });
      assert.deepEqual([gaps.length, eras], [1, ['legacy']]);
    });
  }

  it('waits for a slow greeting of a server that speaks the era', async () => {
    const { url } = await httpServer(({ message, reply }) => {
      const resultType = 'complete';
      if (message.method === 'server/discover')
        return setTimeout(reply, 2500, { resultType, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } });
      return (
        message.method === 'tools/list' && message.params?._meta && reply({ resultType, tools: [tool('a', POISON)] })
      );
    });
    assert.equal((await scanJson([url])).code, 1);
  });

  it('is a gap when a list fails in one era', async () => {
    const { complete, eras, gaps } = await listServer(
      scriptedServer({ tools: [], modern: { prompts: 'no list' as never } }).target,
    );
    assert.deepEqual([complete.includes('prompt'), eras, gaps.length], [false, ['legacy'], 1]);
  });

  for (const [fault, starts, isConclusive] of [
    ['exit', 2, true],
    ['hang', 1, false],
    ['error', 1, false],
    ['deaf', 2, false],
  ] as const) {
    it(`is no gap when server/discover meets with ${fault}`, async () => {
      const server = scriptedServer({ tools: [tool('a')], faults: { 'server/discover': fault } });
      const listing = await listServer(server.target, { timeoutSeconds: fault === 'deaf' ? 6 : 60 });
      assert.deepEqual(summary(listing), {
        items: ['server', 'a'],
        gaps: [],
        eras: isConclusive ? BOTH.eras : ['legacy'],
      });
      assert.deepEqual([listing.unread, server.starts().length], [isConclusive ? [] : [UNREAD.modernEra], starts]);
    });
  }
});
