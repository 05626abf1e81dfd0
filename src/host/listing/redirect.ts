import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

/** The loopback address to which the browser returns after a sign-in (RFC 8252). */
export interface Redirect {
  readonly url: string;
  readonly state: string;
  /** The query of the first request that carries `state`. */
  readonly answer: Promise<URLSearchParams>;
  close(): void;
}

export async function listenForRedirect(): Promise<Redirect> {
  const state = randomBytes(32).toString('base64url');
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on('request', ({ url = '' }, response) => {
      const query = new URLSearchParams(url.slice(url.indexOf('?') + 1));
      // Any web page can send a request here, but only the real answer knows the state.
      const isOurs = query.get('state') === state;
      response.writeHead(isOurs ? 200 : 400, { 'content-type': 'text/plain', connection: 'close' });
      response.end(
        isOurs ? 'Toolvet has the answer. You can close this page.' : 'Toolvet did not ask for this sign-in.',
      );
      if (isOurs) resolve(query);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/callback`, state, answer, close: () => server.close() };
}
