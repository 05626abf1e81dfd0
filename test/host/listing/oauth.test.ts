import assert from 'node:assert/strict';
import { listServer } from '../../../src/host/listing/list';
import { authorizationServer } from '../../support/oauth';
import { tool } from '../../support/servers';

function user(browse = async (url: string) => (await fetch(url)).ok) {
  const stored = new Map<string, string>();
  const opened: string[] = [];
  const secrets = {
    get: async (key: string) => stored.get(key),
    store: async (key: string, value: string) => void stored.set(key, value),
    delete: async (key: string) => void stored.delete(key),
  };
  const openBrowser = (url: string) => (opened.push(url), browse(url));
  return { stored, opened, oauth: { secrets, openBrowser } };
}

describe('OAuth sign-in', () => {
  let server: Awaited<ReturnType<typeof authorizationServer>>;
  const script = { tools: [tool('private')] };
  const toolsFor = async ({ oauth }: ReturnType<typeof user>, target = server.mcp.target) => {
    const listing = await listServer(target, { oauth });
    assert.deepEqual(listing.gaps, []);
    return listing.items.filter(({ kind }) => kind === 'tool').map(({ name }) => name);
  };
  afterEach(() => server.stop());

  for (const transport of ['http', 'sse'] as const) {
    it(`signs in once over ${transport}, then uses the stored token`, async () => {
      server = await authorizationServer(script, {}, transport);
      const person = user();
      assert.deepEqual(await toolsFor(person), ['private']);
      assert.deepEqual(await toolsFor(person), ['private']);
      assert.equal(person.opened.length, 1);
      assert.match([...person.stored.values()].join(), /access-1/);
    });
  }

  it('refreshes an expired token, and returns to the browser only when that fails', async () => {
    server = await authorizationServer(script);
    const person = user();
    await toolsFor(person);
    server.expireAccessToken();
    await toolsFor(person);
    assert.equal(person.opened.length, 1);
    server.expireAccessToken();
    server.revokeRefreshToken();
    assert.deepEqual(await toolsFor(person), ['private']);
    assert.equal(person.opened.length, 2);
  });

  it("sends the entry's headers to the server's origin only", async () => {
    server = await authorizationServer({ ...script, requireHeaders: { 'x-api-key': 'ours' } });
    await toolsFor(user(), { ...server.mcp.target, headers: { 'X-Api-Key': 'ours' } });
    assert.ok(server.requests.length >= 4);
    assert.deepEqual(
      server.requests.filter(({ headers }) => headers['x-api-key'] ?? headers.authorization),
      [],
    );
  });

  it('ignores a redirect that does not know the state', async () => {
    server = await authorizationServer(script);
    const person = user(async (url) => {
      const forged = await fetch(`${new URL(url).searchParams.get('redirect_uri')}?code=forged&state=guess`);
      assert.equal(forged.status, 400);
      return (await fetch(url)).ok;
    });
    assert.deepEqual(await toolsFor(person), ['private']);
  });

  for (const address of ['file:///calculator', 'vscode://publisher.extension/run', 'http://login.test/authorize']) {
    it(`does not open ${address}`, async () => {
      server = await authorizationServer(script, { authorization_endpoint: address });
      const person = user(async () => false);
      assert.match((await listServer(server.mcp.target, person)).gaps[0].reason, /unsafe address/);
      assert.deepEqual(person.opened, []);
    });
  }

  it('is a gap when the user declines or cancels', async () => {
    server = await authorizationServer(script);
    assert.match(
      (
        await listServer(
          server.mcp.target,
          user(async () => false),
        )
      ).gaps[0].reason,
      /401.*declined/,
    );
    const cancel = new AbortController();
    const { oauth } = user(async () => (cancel.abort(), true));
    assert.match((await listServer(server.mcp.target, { oauth, signal: cancel.signal })).gaps[0].reason, /cancelled/);
  });

  it('leaves an entry with its own Authorization header alone', async () => {
    server = await authorizationServer(script);
    const listing = await listServer({ ...server.mcp.target, headers: { authorization: 'Bearer wrong' } }, user());
    assert.match(listing.gaps[0].reason, /401/);
    assert.deepEqual(server.requests, []);
  });
});
