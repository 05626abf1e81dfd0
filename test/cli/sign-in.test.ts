import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { CLI, environment, scanJson } from '../support/cli';
import { closeGuards, project } from '../support/guard';
import { httpServer, portOf } from '../support/http-server';
import { until } from '../support/servers';

/** A server behind oidc-provider, which rotates refresh tokens and revokes the grant if one is used twice. */
async function protectedServer() {
  const { default: Provider } = await import('oidc-provider');
  const listener = createServer();
  const issuer = `http://127.0.0.1:${await portOf(listener)}`;
  const provider = new Provider(issuer, {
    scopes: ['offline_access', 'read', 'write'],
    features: {
      registration: { enabled: true },
      resourceIndicators: { enabled: true, getResourceServerInfo: () => ({ scope: 'read write' }) },
    },
  });
  listener.on('request', provider.callback());
  const state = { used: new Set<string>(), expired: new Set<string>(), needs: 'read', refreshes: 0 };
  provider.on('refresh_token.consumed', () => state.refreshes++);
  const mcp = await httpServer(async ({ request, response }) => {
    if (request.url === '/metadata')
      return response.end(JSON.stringify({ resource: mcp.url, authorization_servers: [issuer] }));
    const bearer = request.headers.authorization?.replace('Bearer ', '') ?? '';
    const token = !state.expired.has(bearer) && (await provider.AccessToken.find(bearer));
    state.used.add(bearer);
    const isValid = token && token.aud === mcp.url;
    if (isValid && token.scopes.has(state.needs)) return false;
    const challenge = `Bearer resource_metadata="${new URL('/metadata', mcp.url)}", scope="${state.needs}"`;
    return response.writeHead(isValid ? 403 : 401, { 'www-authenticate': challenge }).end();
  });
  return { ...mcp, state };
}

/** Does in oidc-provider's own pages what a user who agrees would do. */
async function browse(start: string) {
  const cookies = new Map<string, string>();
  let [url, body] = [start, undefined as URLSearchParams | undefined];
  for (;;) {
    const headers = { cookie: [...cookies.values()].join('; ') };
    const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    const prompt = /name="prompt" value="(\w+)"/.exec(await response.text())?.[1];
    body = prompt ? new URLSearchParams({ prompt, login: 'user', password: 'any' }) : undefined;
    if (!prompt && !response.headers.has('location')) return;
    url = new URL(response.headers.get('location') ?? url, url).href;
  }
}

async function signIn(home: string, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, 'sign-in', '--no-browser', ...args], { env: environment(home) });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const closed = once(child, 'close');
  await browse(
    (await until(() => /^(http\S+)\n/m.exec(stderr)?.[1] ?? (child.exitCode && assert.fail(stderr)))) as string,
  );
  assert.equal((await closed)[0], 0, stderr);
}

describe('toolvet sign-in', () => {
  afterEach(closeGuards);

  it('serves scans and guards, through expiry, a wider scope and signing out', async () => {
    const { state, ...server } = await protectedServer();
    const user = project();
    const scan = () => scanJson([server.url], user);
    assert.ok((await scan()).gaps[0].reason.includes(`toolvet sign-in ${server.url}`));
    const early = user.start(['--name', 's', '--url', server.url]);
    assert.ok((await early.request('initialize')).error.message.includes(`toolvet sign-in ${server.url}`));

    await signIn(user.home, server.url);
    const folder = path.join(user.home, '.toolvet/tokens');
    assert.deepEqual(
      readdirSync(folder).map((name) => statSync(path.join(folder, name)).mode & 0o777),
      [0o600],
    );
    assert.equal((await scan()).servers[0].tools, 1);
    await early.initialize();

    const guards = [early, await user.guard(server), await user.guard(server)];
    state.expired = new Set(state.used);
    assert.deepEqual(await Promise.all(guards.map((guard) => guard.names())), [['a'], ['a'], ['a']]);
    assert.equal(state.refreshes, 1);

    state.needs = 'write';
    assert.match((await scan()).gaps[0].reason, /403.*toolvet sign-in.*--scope "write"/);
    await signIn(user.home, server.url, '--scope', 'write');
    for (state.needs of ['write', 'read']) assert.deepEqual(await early.names(), ['a']);

    await user.run(['sign-in', '--forget', server.url]);
    assert.match((await early.request('ping')).error.message, /toolvet sign-in/);
  }).timeout(90_000);
});
