import { codeOf, messageOf } from '../../core/errors';
import { valueAt, type Json } from '../../core/json';
import type { RemoteTarget } from '../target';
import { parseFrame } from './frame';

/** A response with a status of 400 or more. */
export class HttpError extends Error {
  readonly status: number;
  /** The JSON-RPC error in its body: 2026-07-28 servers send theirs this way. */
  readonly rpcError: Json | undefined;

  constructor(
    readonly response: Response,
    body: string,
  ) {
    super(`The server answered HTTP ${response.status}${ADVICE.get(response.status) ?? `. ${excerptOf(body)}`}`.trim());
    this.status = response.status;
    const frame = parseFrame(body);
    const isRpc = typeof frame === 'object' && typeof valueAt(frame.value, ['error', 'code']) === 'number';
    this.rpcError = isRpc && valueAt(frame.value, ['jsonrpc']) ? valueAt(frame.value, ['error']) : undefined;
  }
}

const CREDENTIALS =
  'Give them in the entry\'s "headers" or with --header or --bearer, or sign in by scanning it in VS Code.';
const ADVICE = new Map([
  [401, `: it needs valid credentials. ${CREDENTIALS}`],
  [403, `: it refused access, perhaps for lack of credentials. ${CREDENTIALS}`],
  [404, ': nothing is at this URL. Check its path, which often ends in /mcp or /sse.'],
]);

/** An error page is no use to a reader. */
function excerptOf(body: string): string {
  return body.trimStart().startsWith('<') ? '' : body;
}

export function urlOf(target: RemoteTarget): URL {
  if (!URL.canParse(target.url)) throw new Error('The URL is not valid.');
  const url = new URL(target.url);
  if (!['http:', 'https:'].includes(url.protocol))
    throw new Error(`Only http: and https: URLs can be reached, not ${url.protocol}`);
  if (url.username || url.password)
    throw new Error('The URL holds a user name or password. Put them in an Authorization header.');
  return url;
}

/**
 * The one way out to the network. The target's headers go to its own origin only, and no redirect is followed here:
 * the SDK follows those that stay within the origin, by calling again.
 */
export async function fetchFor(target: RemoteTarget, address: string | URL, init: RequestInit = {}): Promise<Response> {
  const url = new URL(address);
  const headers = new Headers(init.headers);
  if (url.origin === new URL(target.url).origin) {
    for (const [name, value] of Object.entries(target.headers)) if (!headers.has(name)) setHeader(headers, name, value);
  }
  try {
    return await fetch(url, { ...init, headers, redirect: 'manual' });
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new Error(`Could not reach ${url.host}: ${messageOf(cause) || String(codeOf(cause))}.`, { cause: error });
  }
}

function setHeader(headers: Headers, name: string, value: string): void {
  try {
    headers.set(name, value);
  } catch {
    // The original message quotes the value.
    throw new Error(`The header "${name}" has a name or a value that HTTP does not allow.`);
  }
}

interface BodyWatcher {
  /** Throws to stop the download. */
  received(bytes: number): void;
  ended?(): void;
}

export function watchBody(response: Response, watcher: BodyWatcher): Response {
  if (!response.body) return response;
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      watcher.received(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const ended = (): void => watcher.ended?.();
  response.body.pipeTo(writable).then(ended, ended);
  return new Response(readable, response);
}
