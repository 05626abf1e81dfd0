import { setTimeout as delay } from 'node:timers/promises';
import { GapError } from '../../core/listing/gap';
import { isWithinOrigin, maySendTo } from '../network/addresses';
import { fetchOnce, retryAfterOf, startOfBody } from '../network/fetch';
import { accessTokenFor, usesOAuth } from '../oauth/tokens';
import type { RemoteTarget } from '../target';
import { HttpError } from './http-error';

const MOST_REDIRECTS = 5;
const MOST_TRIES = 4;
const LONGEST_WAIT_MS = 10_000;
const MOST_ERROR_BYTES = 1024 * 1024;

export interface HttpRequest {
  readonly method: 'GET' | 'POST' | 'DELETE';
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly signal: AbortSignal;
  /** It changes nothing, so it is sent again after a 429. */
  readonly onlyReads?: boolean;
}

/** Decides on a redirect to another origin, which gets none of the entry's headers and no token. */
export type RedirectPolicy = (url: URL) => boolean;

export function urlOf(target: Pick<RemoteTarget, 'url'>): URL {
  if (!URL.canParse(target.url)) throw new GapError('entry', 'The URL is not valid.');
  const url = new URL(target.url);
  if (!['http:', 'https:'].includes(url.protocol))
    throw new GapError('entry', `Only http: and https: URLs can be reached, not ${url.protocol}`);
  if (url.username || url.password)
    throw new GapError('entry', 'The URL holds a user name or password. Put them in an Authorization header.');
  return url;
}

/** HTTP requests to one server, with its credentials. */
export class HttpClient {
  readonly url: URL;

  constructor(
    private readonly target: RemoteTarget,
    private readonly mayRedirectTo: RedirectPolicy = () => false,
  ) {
    this.url = urlOf(target);
  }

  /** Resolves to a successful response, whose body the caller must read or cancel. Any other is an HttpError. */
  async request(request: HttpRequest, url = this.url): Promise<Response> {
    let token = usesOAuth(this.target) ? await accessTokenFor(this.url) : undefined;
    for (let tries = 1; ; tries++) {
      const response = await this.follow(url, request, token);
      if (response.ok) return response;
      const error = new HttpError(this.target, response, await startOfBody(response, MOST_ERROR_BYTES).catch(() => ''));
      if (response.status === 401 && token !== undefined && tries === 1) {
        const rejected = token;
        token = await accessTokenFor(this.url, rejected);
        if (token === undefined || token === rejected) throw error;
      } else {
        const wait = retryAfterOf(response) ?? 250 * 2 ** tries;
        if (response.status !== 429 || !request.onlyReads || tries === MOST_TRIES || wait > LONGEST_WAIT_MS)
          throw error;
        await delay(wait, undefined, { signal: request.signal });
      }
    }
  }

  private async follow(start: URL, request: HttpRequest, token: string | undefined): Promise<Response> {
    const { method, body, signal } = request;
    let url = start;
    let isHome = isWithinOrigin(this.url, url);
    for (let redirects = 0; ; redirects++) {
      const headers = isHome ? this.withCredentials(request.headers, token) : request.headers;
      const response = await fetchOnce(url, { method, headers, body, signal });
      const location = response.headers.get('location');
      if (![301, 302, 303, 307, 308].includes(response.status) || !location || !URL.canParse(location, url.href))
        return response;
      await response.body?.cancel();
      const next = new URL(location, url);
      // The other statuses would turn a POST into a GET.
      const keepsMethod = method === 'GET' || response.status >= 307;
      const isAllowed = isWithinOrigin(url, next) || (maySendTo(url, next) && this.mayRedirectTo(next));
      if (!keepsMethod || !isAllowed || redirects === MOST_REDIRECTS) {
        const address = `${next.protocol}//${next.host}${next.pathname}`;
        throw new GapError('entry', `Redirect to ${address} not followed. If you trust that URL, put it in the entry.`);
      }
      isHome &&= isWithinOrigin(url, next);
      url = next;
    }
  }

  private withCredentials(own: HttpRequest['headers'], token: string | undefined): Headers {
    const headers = new Headers();
    const bearer: HttpRequest['headers'] = token === undefined ? {} : { authorization: `Bearer ${token}` };
    for (const [name, value] of Object.entries({ ...this.target.headers, ...bearer, ...own })) {
      try {
        headers.set(name, value);
      } catch {
        // The original message quotes the value.
        throw new GapError('entry', `The header "${name}" has a name or a value that HTTP does not allow.`);
      }
    }
    return headers;
  }
}
