import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { LISTED_KINDS, LISTS, type Listing } from '../../../src/core/listing/item';
import { UNREAD } from '../../../src/core/listing/unread';
import { listServer, type ListOptions } from '../../../src/host/listing/list';
import { readList } from '../../../src/host/listing/read';
import { scratch } from '../../support/scratch';
import {
  listening,
  MODERN_SERVER,
  nodeTarget,
  realServer,
  remoteServer,
  scriptedServer,
  tool,
  until,
  type Fault,
  type Script,
} from '../../support/servers';

const names = (listing: Listing, kind = 'tool') =>
  listing.items.filter((item) => item.kind === kind).map((item) => item.name);
const list = (script: Script, options?: ListOptions) => listServer(scriptedServer(script).target, options);
const tools = [tool('a'), tool('b'), tool('c')];

function entryGapOf({ gaps: [{ kind, reason }] }: Listing) {
  assert.equal(kind, 'entry', reason);
  return reason;
}

function assertComplete(listing: Listing) {
  assert.deepEqual(listing.gaps, []);
  assert.deepEqual(listing.complete, LISTED_KINDS);
}

describe('listServer', () => {
  for (const transport of ['stdio', 'http', 'sse'] as const) {
    describe(`over ${transport}`, () => {
      let stop = () => true;
      const start = async (script: Script) => {
        if (transport === 'stdio') return scriptedServer(script);
        const server = await remoteServer(script, transport);
        stop = server.stop;
        return server;
      };
      afterEach(() => stop());

      it('reads every page of every list as it was sent, and calls nothing', async () => {
        const odd = [JSON.parse('{"name":"odd","inputSchema":7,"__proto__":{"private":true}}'), 'not a tool', null];
        const server = await start({
          tools: [...tools, ...odd],
          prompts: [{ name: 'p' }],
          resources: [{ uri: 'note://1', name: 'r' }],
          resourceTemplates: [{ uriTemplate: 'note://{id}', name: 't' }],
          instructions: 'Be brief.',
          serverInfo: { name: 's', unknown: 1 },
          pageSize: 2,
        });
        const listing = await listServer(server.target);
        assertComplete(listing);
        assert.deepEqual(
          listing.items.slice(0, 8).map((item) => item.definition),
          [{ name: 's', unknown: 1 }, 'Be brief.', ...tools, ...odd],
        );
        assert.deepEqual(
          listing.items.slice(8).map((item) => item.name),
          ['p', 'note://1', 'note://{id}'],
        );
        assert.deepEqual(
          server.received().filter(({ method }) => !/initialize|discover|\/list$/.test(method)),
          [],
        );
        assert.equal(server.starts().length, 1);
      });

      const REASONS: Record<Exclude<Fault, 'hang' | 'deaf' | 'repeat-cursor'>, RegExp> = {
        exit: /exited with code 3|without a valid|closed its event stream|Could not reach/,
        'exit-mid-page': /exited with code 3|without a valid|closed its event stream|Could not reach/,
        error: /-32603.*database is down/,
        'endless-pages': /1,000 pages/,
        oversize: /32 MiB/,
        flood: /32 MiB/,
        deep: /128 levels/,
      };
      for (const [fault, reason] of Object.entries(REASONS)) {
        it(`is a gap on ${fault}`, async () => {
          const server = await start({
            tools,
            pageSize: 2,
            instructions: 'Kept.',
            faults: { 'tools/list': fault as Fault },
          });
          const listing = await listServer(server.target, { timeoutSeconds: 100 });
          assert.match(listing.gaps[0].reason, reason);
          assert.equal(listing.gaps[0].kind, /MiB|levels|pages/.test(reason.source) ? 'limit' : 'server');
          assert.ok(!listing.complete.includes('tool'));
          assert.deepEqual(names(listing, 'instructions'), ['instructions']);
          if (fault === 'exit-mid-page') assert.deepEqual(names(listing), ['a', 'b']);
        }).timeout(120_000);
      }

      it('is a gap on a hang, and when cancelled', async () => {
        const server = await start({ tools, faults: { initialize: 'hang' } });
        const [{ kind, reason }] = (await listServer(server.target, { timeoutSeconds: 0.3 })).gaps;
        assert.match(`${kind}: ${reason}`, /^timeout: .*time limit of 0.3 s.*--timeout.*toolvet\.timeoutSeconds/);
        assert.match(
          (await listServer(server.target, { signal: AbortSignal.timeout(100) })).gaps[0].reason,
          /cancelled/,
        );
      });
    });
  }

  it('starts nothing once cancelled', async () => {
    const server = scriptedServer({ tools });
    assert.match((await listServer(server.target, { signal: AbortSignal.abort() })).gaps[0].reason, /cancelled/);
    assert.deepEqual(server.starts(), []);
  });

  it('passes over logs on stdout and replies to nothing', async () => {
    const noise = [
      '[info] ready',
      '{broken}',
      '[1]',
      '',
      '{"level":30}',
      '{"jsonrpc":"2.0","id":99,"result":{"tools":[]}}',
    ];
    const listing = await list({ tools, stdout: 'Listening…', before: { 'tools/list': noise } });
    assertComplete(listing);
    assert.deepEqual(names(listing), ['a', 'b', 'c']);
  });

  it('takes the reply that a lenient client would take', async () => {
    const listing = await list({
      tools,
      before: { 'tools/list': ['\uFEFF[{"id":"$ID","extra":1,"result":{"tools":[{"name":"first"}]}}]\r'] },
    });
    assert.deepEqual(names(listing), ['first']);
  });

  it('is a gap when a reply holds no list', async () => {
    assert.match(
      (await list({ tools, before: { 'tools/list': ['{"id":$ID,"result":{}}'] } })).gaps[0].reason,
      /no "tools" array/,
    );
  });

  it('stops at 20,000 items, in one list or in all', async () => {
    const many = (count: number) => Array.from({ length: count }, (_, index) => ({ name: `n${index}` }));
    assertComplete(await list({ tools: many(20_000) }));
    assert.match((await list({ tools: many(20_001) })).gaps[0].reason, /20,000 items/);
    assert.match((await list({ tools: many(15_000), prompts: many(15_000) })).gaps[0].reason, /20,000 items/);
  });

  const ENDINGS: Record<string, Script> = {
    'an empty cursor after its only page': { lastCursor: '' },
    'an empty cursor after its last page': { lastCursor: '', pageSize: 2 },
    'a cursor to its last page again': { lastCursor: '2', pageSize: 2 },
    'a cursor that never advances': { faults: { 'tools/list': 'repeat-cursor' } },
  };
  for (const [ending, script] of Object.entries(ENDINGS)) {
    it(`ends a list at ${ending}`, async () => {
      const listing = await list({ tools, ...script });
      assertComplete(listing);
      assert.deepEqual(names(listing), ['a', 'b', 'c']);
    });
  }

  it('follows an empty cursor that leads to a real page', async () => {
    const pages = [{ tools: [tool('a')], nextCursor: '' }, { tools: [tool('b')] }];
    const { items } = await readList(LISTS[0], async (_, { cursor }) => pages[cursor === '' ? 1 : 0] as never);
    assert.deepEqual(
      items.map(({ name }) => name),
      ['a', 'b'],
    );
  });

  it('waits for the first tools of a server that has none yet', async () => {
    const listing = await list({ tools: [], lateTools: [tool('late')], lateMs: 500, announce: true });
    assert.deepEqual([names(listing), listing.unread], [['late'], []]);
  });

  it('judges the entries of skills, and names what it does not read', async () => {
    const extensions = { 'io.modelcontextprotocol/skills': {}, 'test.example/other': {} };
    const listing = await list({
      capabilities: { tools: {}, extensions },
      tools: [{ name: 'a', _meta: { ui: { resourceUri: 'ui://a' } } }],
      skills: [{ uri: 'skill://s/SKILL.md', frontmatter: { description: 'Hello.' } }],
    });
    assert.deepEqual(names(listing, 'resource'), ['skill://s/SKILL.md']);
    assert.deepEqual(listing.unread, [UNREAD.apps, UNREAD.resources, UNREAD.skills, UNREAD.extensions]);
  });

  it('reads lists that were not declared', async () => {
    assert.deepEqual(
      names(await list({ tools, prompts: [{ name: 'hidden' }], capabilities: { tools: {} } }), 'prompt'),
      ['hidden'],
    );
  });

  for (const fault of ['hang', 'error', 'exit'] as const) {
    it(`forgives a ${fault} on a list that was not declared`, async () => {
      const listing = await list({ tools, faults: { 'prompts/list': fault } }, { timeoutSeconds: 600 });
      assertComplete(listing);
      assert.deepEqual(names(listing), ['a', 'b', 'c']);
    });
  }

  it('does not take a server that declares nothing and fails for an empty one', async () => {
    assert.equal((await list({ capabilities: {}, faults: { 'tools/list': 'error' } })).gaps.length, 1);
  });

  it('sees the tools that a server adds once it is initialised', async () => {
    assert.deepEqual(names(await list({ tools: [tool('a')], lateTools: [tool('late')], announce: true })), [
      'a',
      'late',
    ]);
  });

  it('reads a list again when the server announces a change, but not for ever', async () => {
    const server = scriptedServer({
      tools,
      before: { 'tools/list': ['{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}'] },
    });
    assertComplete(await listServer(server.target));
    assert.equal(server.received().filter(({ method }) => method === 'tools/list').length, 3);
  });

  it("introduces itself as the given client, and answers the server's requests", async () => {
    const methods = ['ping', 'roots/list', 'sampling/createMessage', 'elicitation/create', 'other'];
    const asks = methods.map((method) => JSON.stringify({ jsonrpc: '2.0', id: method, method }));
    const server = scriptedServer({ tools, toolsByClient: { Editor: [tool('z')] }, before: { initialize: asks } });
    const folder = scratch();
    assert.deepEqual(
      names(await listServer(server.target, { client: { name: 'Editor', version: '1' }, roots: [folder] })),
      ['z'],
    );
    const [ping, roots, sampling, elicitation, other] = methods.map((method) =>
      server.received().find(({ id }) => id === method),
    );
    assert.deepEqual(ping.result, {});
    assert.equal(roots.result.roots[0].uri, pathToFileURL(folder).href);
    assert.deepEqual([sampling.error.code, elicitation.result.action, other.error.code], [-1, 'decline', -32601]);
  });

  describe('reasons', () => {
    it('quote the end of stderr, without secrets or stack frames', async () => {
      const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
      const stderr = `${'noise\n'.repeat(10_000)}\u001b[31mLogin as correct-horse with ${token} failed\n    at main (server.js:1:1)`;
      const { target } = scriptedServer({ stderr, faults: { initialize: 'exit' } });
      const [{ reason }] = (await listServer({ ...target, secrets: ['correct-horse'] })).gaps;
      assert.match(reason, /exited with code 3.*Login as .* failed$/);
      assert.doesNotMatch(reason, /correct-horse|aB3dE6gH9|\[31m/);
      assert.ok(reason.length < 800);
    });

    it('say why a command did not start', async () => {
      const reasonOf = async (changes: object) => entryGapOf(await listServer({ ...nodeTarget(), ...changes }));
      assert.match(await reasonOf({ command: 'no-such-program' }), /"no-such-program" was not found.*Install/);
      assert.match(await reasonOf({ command: 'node server.js' }), /belong in "args"/);
      assert.match(await reasonOf({ cwd: `${scratch()}/gone` }), /working folder .*gone does not exist/);
      assert.match(await reasonOf({ command: `${scratch({ plain: '' })}/plain` }), /may not be run/);
      assert.match(await reasonOf({ args: ['\0'] }), /null bytes/);
    });
  });

  describe('remote servers', () => {
    for (const [spoken, configured] of [
      ['sse', 'http'],
      ['http', 'sse'],
    ] as const) {
      it(`reaches an ${spoken} server that is configured as ${configured}`, async () => {
        const server = await remoteServer({ tools }, spoken);
        assert.deepEqual(names(await listServer({ ...server.target, transport: configured })), ['a', 'b', 'c']);
        server.stop();
      });

      it(`says how to give an ${spoken} server credentials, and sends them`, async () => {
        const server = await remoteServer({ tools, requireHeaders: { 'X-Api-Key': 'ours' } }, spoken);
        const [{ kind, reason }] = (await listServer(server.target)).gaps;
        assert.match(`${kind}: ${reason}`, /^sign-in: .*401.*toolvet sign-in http:.*--header/);
        assertComplete(await listServer({ ...server.target, headers: { 'X-Api-Key': 'ours' } }));
        server.stop();
      });

      it(`follows an ${spoken} redirect within the origin only`, async () => {
        const elsewhere = await remoteServer({ tools }, spoken);
        const server = await remoteServer({ tools, redirect: elsewhere.url }, spoken);
        assert.match(
          (await listServer({ ...server.target, headers: { 'X-Api-Key': 'ours' } })).gaps[0].reason,
          /Redirect.*not followed/,
        );
        assert.deepEqual(elsewhere.requests(), []);
        server.change({ redirect: '/mcp/' });
        assertComplete(await listServer(server.target));
        [server, elsewhere].forEach(({ stop }) => stop());
      });
    }

    it('names the revision and the session, and ends the session', async () => {
      const server = await remoteServer({ tools });
      await listServer(server.target);
      const { headers } = await until(() => server.requests().find(({ method }) => method === 'DELETE'));
      assert.deepEqual([headers['mcp-session-id'], headers['mcp-protocol-version']], ['session-1', '2025-11-25']);
      server.stop();
    });

    it('says what is wrong with a URL or a header, without quoting a secret', async () => {
      const server = await remoteServer({ tools });
      const reasonOf = async (changes: object) => (await listServer({ ...server.target, ...changes })).gaps[0].reason;
      assert.match(await reasonOf({ url: 'not a url' }), /not valid/);
      assert.match(await reasonOf({ url: 'data:,x' }), /Only http/);
      assert.match(
        await reasonOf({ url: server.url.replace('//', '//me:hunter2@') }),
        /^The URL holds a user name or password\. [\w ]+\.$/,
      );
      assert.match(await reasonOf({ headers: { Key: 'hunter2\nx' } }), /^The header "Key" [\w ]+\.$/);
      server.stop();
      await until(async () => /Could not reach 127\.0\.0\.1:\d+: .*ECONNREFUSED/.test(await reasonOf({})));
    });
  });

  describe('real servers', () => {
    const counts = (listing: Listing) =>
      ['tool', 'prompt', 'resource', 'template'].map((kind) => names(listing, kind).length);

    for (const [name, expected] of [
      ['everything', [19, 4, 7, 2]],
      ['filesystem', [14, 0, 0, 0]],
      ['memory', [9, 0, 1, 0]],
    ] as const) {
      it(`lists server-${name} completely`, async () => {
        const listing = await listServer(nodeTarget(realServer(name), ...(name === 'filesystem' ? [scratch()] : [])));
        assertComplete(listing);
        assert.deepEqual(counts(listing), expected);
      });
    }

    it('lists a server that speaks only 2026-07-28, over stdio and HTTP', async () => {
      const remote = await listening([MODERN_SERVER, 'http']);
      for (const target of [nodeTarget(MODERN_SERVER), remote.target]) {
        const listing = await listServer(target);
        assertComplete(listing);
        assert.deepEqual(
          listing.items.map(({ name }) => name),
          ['server', 'instructions', 'greet'],
        );
      }
      remote.stop();
    });
  });
});
