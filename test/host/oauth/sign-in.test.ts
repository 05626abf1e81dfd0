import assert from 'node:assert/strict';
import { listServer } from '../../../src/host/listing/list';
import { coversServer } from '../../../src/host/oauth/store';
import { authorizationServer } from '../../support/oauth';
import { scratch } from '../../support/scratch';
import { tool } from '../../support/servers';

function user(browse = async (url: string) => (await fetch(url)).ok) {
  const opened: string[] = [];
  return { opened, openBrowser: (url: string) => (opened.push(url), browse(url)) };
}

describe('OAuth sign-in during a scan', () => {
  let server: Awaited<ReturnType<typeof authorizationServer>>;
  const script = { tools: [tool('private')] };
  const toolsFor = async (person: ReturnType<typeof user>, target = server.mcp.target) => {
    const listing = await listServer(target, person);
    assert.deepEqual(listing.gaps, []);
    return listing.items.filter(({ kind }) => kind === 'tool').map(({ name }) => name);
  };
  const failureFor = async (person: ReturnType<typeof user>) => {
    const [{ kind, reason }] = (await listServer(server.mcp.target, person)).gaps;
    assert.equal(kind, 'sign-in');
    assert.ok(!server.requests.some(({ path }) => path === '/token'));
    return reason;
  };
  const { TOOLVET_HOME } = process.env;
  beforeEach(() => (process.env.TOOLVET_HOME = scratch()));
  afterEach(() => {
    server.stop();
    if (TOOLVET_HOME) process.env.TOOLVET_HOME = TOOLVET_HOME;
    else delete process.env.TOOLVET_HOME;
  });

  for (const transport of ['http', 'sse'] as const) {
    it(`signs in once over ${transport}, then uses the stored token`, async () => {
      server = await authorizationServer(script, {}, transport);
      const person = user();
      assert.deepEqual(await toolsFor(person), ['private']);
      assert.deepEqual(await toolsFor(person), ['private']);
      assert.equal(person.opened.length, 1);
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

  it("sends the entry's headers to the server only", async () => {
    server = await authorizationServer({ ...script, requireHeaders: { 'x-api-key': 'ours' } });
    await toolsFor(user(), { ...server.mcp.target, headers: { 'X-Api-Key': 'ours' } });
    assert.ok(server.requests.length >= 4);
    assert.ok(!server.requests.some(({ headers }) => headers['x-api-key'] ?? headers.authorization));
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

  const REFUSED: [Record<string, unknown>, RegExp][] = [
    [{ authorization_endpoint: 'file:///calculator' }, /unsafe address/],
    [{ authorization_endpoint: 'vscode://publisher.extension/run' }, /unsafe address/],
    [{ token_endpoint: 'http://login.test/token' }, /unsafe address/],
    [{ issuer: 'https://other.test' }, /another issuer/],
    [{ code_challenge_methods_supported: undefined }, /PKCE/],
    [{ registration_endpoint: undefined, client_id_metadata_document_supported: true }, /metadata document.*clientId/],
  ];
  for (const [metadata, reason] of REFUSED) {
    it(`opens no browser for ${Object.entries(metadata)[0].join(' = ')}`, async () => {
      server = await authorizationServer(script, metadata);
      const person = user(async () => false);
      assert.match(await failureFor(person), reason);
      assert.deepEqual(person.opened, []);
    });
  }

  it('redeems no code that names another issuer, or none where one was promised', async () => {
    server = await authorizationServer(script, { authorization_response_iss_parameter_supported: true });
    for (const more of ['', '&iss=https://other.test']) {
      const person = user(
        async (url) => (await fetch((await fetch(url, { redirect: 'manual' })).headers.get('location') + more)).ok,
      );
      assert.match(await failureFor(person), /does not name the issuer/);
    }
  });

  it("signs in as the entry's client, at the address that VS Code has users register", async () => {
    server = await authorizationServer(script, { registration_endpoint: undefined });
    const person = user();
    await toolsFor(person, { ...server.mcp.target, clientId: 'registered' });
    // Any connection of another test may hold that port, and then another one is taken.
    assert.match(
      new URL(person.opened[0]).searchParams.get('redirect_uri')!,
      /^http:\/\/127\.0\.0\.1:(?:33418|\d+\/)$/,
    );
  });

  it('is a gap when the user declines or cancels', async () => {
    server = await authorizationServer(script);
    assert.match(await failureFor(user(async () => false)), /declined/);
    const cancel = new AbortController();
    const person = user(async () => (cancel.abort(), true));
    assert.equal((await listServer(server.mcp.target, { ...person, signal: cancel.signal })).gaps[0].kind, 'cancelled');
  });

  it('leaves an entry with its own Authorization header alone', async () => {
    server = await authorizationServer(script);
    const listing = await listServer({ ...server.mcp.target, headers: { authorization: 'Bearer wrong' } }, user());
    assert.match(listing.gaps[0].reason, /401: it refused the credentials/);
    assert.deepEqual(server.requests, []);
  });
});

describe('a stored token', () => {
  it('is for its resource and what lies below it', () => {
    const urls = ['a.test/team', 'a.test/team/mcp?x', 'a.test/teams', 'a.test/', 'a.test:8/team', 'b.test/team'];
    assert.deepEqual(
      urls.filter((url) => coversServer('https://a.test/team/', new URL(`https://${url}`))),
      urls.slice(0, 2),
    );
  });
});
