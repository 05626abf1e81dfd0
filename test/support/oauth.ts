import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { remoteServer, type Script } from './servers';

/** code-server sends a link to 127.0.0.1 through its proxy, and 4.114 drops the path on the way. */
const HOST = process.platform === 'linux' ? '127.0.0.2' : '127.0.0.1';

/**
 * An MCP server that wants a token, and the loopback authorisation server that issues it. Fetching the authorisation
 * URL, redirects included, does what a user who agrees would do. `metadata` overrides what it says of itself.
 */
export async function authorizationServer(
  script: Script,
  metadata: Record<string, unknown> = {},
  transport: 'http' | 'sse' = 'http',
) {
  const mcp = await remoteServer(script, transport);
  const requests: { path: string; grant: string | null; headers: IncomingHttpHeaders }[] = [];
  const state = { issued: 0, refreshToken: '', challenge: '', redirectUri: '' };

  const accept = (token: string) =>
    mcp.change({ requireHeaders: { ...script.requireHeaders, authorization: `Bearer ${token}` } });

  function issue(form: URLSearchParams) {
    const proof = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const isValid = form.has('code')
      ? form.get('code') === 'the-code' && proof === state.challenge
      : form.get('refresh_token') === state.refreshToken;
    if (!isValid) return undefined;
    state.refreshToken = `refresh-${++state.issued}`;
    accept(`access-${state.issued}`);
    return { access_token: `access-${state.issued}`, token_type: 'Bearer', refresh_token: state.refreshToken };
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url!, origin);
    const body = await text(request);
    requests.push({ path: pathname, grant: new URLSearchParams(body).get('grant_type'), headers: request.headers });
    const send = (value: unknown, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    switch (pathname) {
      case '/resource':
        return send({ resource: mcp.url, authorization_servers: [origin] });
      case '/.well-known/oauth-authorization-server':
        return send({
          issuer: origin,
          authorization_endpoint: `${origin}/authorize`,
          token_endpoint: `${origin}/token`,
          registration_endpoint: `${origin}/register`,
          response_types_supported: ['code'],
          code_challenge_methods_supported: ['S256'],
          ...metadata,
        });
      case '/register':
        [state.redirectUri] = JSON.parse(body).redirect_uris;
        return send({ ...JSON.parse(body), client_id: 'the-client' }, 201);
      case '/authorize':
        if (query.get('client_id') === 'registered') state.redirectUri = query.get('redirect_uri')!;
        if (query.get('redirect_uri') !== state.redirectUri) return send({ error: 'invalid_request' }, 400);
        state.challenge = query.get('code_challenge')!;
        return response
          .writeHead(302, { location: `${state.redirectUri}?code=the-code&state=${query.get('state')}` })
          .end();
      case '/token': {
        const tokens = issue(new URLSearchParams(body));
        return tokens ? send(tokens) : send({ error: 'invalid_grant' }, 400);
      }
      default:
        return send({}, 404);
    }
  });
  await once(server.listen(0, HOST), 'listening');
  const origin = `http://${HOST}:${(server.address() as AddressInfo).port}`;
  mcp.change({ challenge: `Bearer resource_metadata="${origin}/resource"` });
  accept('none yet');

  return {
    mcp,
    /** What the authorisation server received. */
    requests,
    origin,
    expireAccessToken: () => accept('expired'),
    revokeRefreshToken: () => (state.refreshToken = 'revoked'),
    stop() {
      mcp.stop();
      server.close();
    },
  };
}
