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

/** Listens at `preferred`, or at another port if that one is taken: RFC 8252 lets a loopback address have any. */
export async function listenForRedirect(preferred: string): Promise<Redirect> {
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
  const url = new URL(preferred);
  const listen = (port: number): Promise<unknown> =>
    once(server.listen(port, url.hostname.replace(/^\[|\]$/g, '')), 'listening');
  await listen(Number(url.port)).catch(() => listen(0));
  const port = String((server.address() as AddressInfo).port);
  const isAsPreferred = port === url.port;
  url.port = port;
  return { url: isAsPreferred ? preferred : url.href, state, answer, close: () => server.close() };
}
