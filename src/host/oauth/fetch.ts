import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import { maySendTo } from '../network/addresses';
import { fetchOnce, startOfBody } from '../network/fetch';

/** Shorter than another process waits for the lock that a refresh holds. */
const REQUEST_MS = 15_000;
const MOST_RESPONSE_BYTES = 1024 * 1024;

/** The server chooses every address of a sign-in. */
export function checkAddress(server: URL, url: URL): void {
  if (!maySendTo(server, url)) throw new Error(`The server named an unsafe address, ${url.protocol}//${url.host}.`);
}

/** The `fetch` for the steps of a sign-in to `server`. It adds no header of the entry's. */
export function signInFetch(server: URL): FetchLike {
  return async (address, init) => {
    const url = new URL(address);
    checkAddress(server, url);
    const response = await fetchOnce(url, { ...init, signal: AbortSignal.timeout(REQUEST_MS) });
    const body = await startOfBody(response, MOST_RESPONSE_BYTES);
    return new Response(body || null, { status: response.status, headers: [...response.headers] });
  };
}
