import tls from 'node:tls';
import type { Dispatcher, RequestInit as UndiciInit } from 'undici';
import { codeOf, messageOf } from '../../core/errors';
import { readText } from '../files';
import { isLoopback } from './addresses';

type Libraries = typeof import('./libraries');

const dispatchers = new Map<string, Dispatcher>();

/** The one way out to the network. It honours the proxy variables and the system's certificates, and follows no redirect. */
export async function fetchOnce(url: URL, init: RequestInit): Promise<Response> {
  const libraries = await import('./libraries');
  const headers = new Headers(init.headers);
  // What the clients that run on Node send.
  if (!headers.has('user-agent')) headers.set('user-agent', 'node');
  try {
    const options = { ...init, headers: [...headers], redirect: 'manual', dispatcher: dispatcherFor(url, libraries) };
    return await libraries.fetch(url, options as UndiciInit);
  } catch (error) {
    const cause = rootCauseOf(error);
    const problem = messageOf(cause) || String(codeOf(cause));
    throw new Error(`Could not reach ${url.host}: ${problem}. ${adviceOn(cause)}`, { cause: error });
  }
}

/** At most `mostBytes` of the body. The rest is not downloaded. */
export async function startOfBody({ body }: Response, mostBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    if ((length += chunk.length) >= mostBytes) break;
  }
  return new TextDecoder().decode(Buffer.concat(chunks).subarray(0, mostBytes));
}

/** How many milliseconds the response asks us to wait before we try again. */
export function retryAfterOf({ headers }: Response): number | undefined {
  const value = headers.get('retry-after') || 'absent';
  const wait = [Number(value) * 1000, Date.parse(value) - Date.now()].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function dispatcherFor(url: URL, libraries: Libraries): Dispatcher {
  const isDirect = isLoopback(url);
  const key = `${url.protocol} ${isDirect}`;
  const known = dispatchers.get(key);
  if (known) return known;
  const connect = url.protocol === 'https:' ? { secureContext: trustedCertificates(libraries) } : {};
  const agent = isDirect
    ? new libraries.Agent({ connect })
    : new libraries.EnvHttpProxyAgent({
        connect,
        proxyTls: connect,
        // Many proxies allow a tunnel to port 443 only.
        proxyTunnel: false,
        httpProxy: proxyIn('HTTP_PROXY'),
        httpsProxy: proxyIn('HTTPS_PROXY'),
        noProxy: process.env.TOOLVET_NO_PROXY || undefined,
      });
  // A call or an event stream may stay silent for any time. Callers set their own limits.
  const patient = agent.compose(
    (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
  );
  dispatchers.set(key, patient);
  return patient;
}

/** As curl reads it: ALL_PROXY stands in, and the scheme may be left out. The editor passes its own setting as TOOLVET_PROXY. */
function proxyIn(variable: string): string {
  const names = ['TOOLVET_PROXY', variable, 'ALL_PROXY'].flatMap((name) => [name.toLowerCase(), name]);
  const proxy = names.map((name) => process.env[name]).find(Boolean) ?? '';
  return proxy === '' || proxy.includes('://') ? proxy : `http://${proxy}`;
}

function trustedCertificates({ systemCertsSync }: Libraries): tls.SecureContext {
  // From 22.15 on, Node itself reads the stores of macOS and Windows.
  const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };
  const sources = [
    (): readonly string[] => tls.rootCertificates,
    (): string[] => getCACertificates?.('system') ?? systemCertsSync(),
    (): string[] => (process.env.NODE_EXTRA_CA_CERTS ? [readText(process.env.NODE_EXTRA_CA_CERTS)] : []),
  ];
  const certificates = sources.flatMap((read) => {
    try {
      return read();
    } catch {
      return []; // The other sources may do. If not, the failed connection says what to set.
    }
  });
  return tls.createSecureContext({ ca: [...new Set(certificates)] });
}

function rootCauseOf(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCauseOf(error.cause) : error;
}

function adviceOn(cause: unknown): string {
  return /CERT|SIGNATURE/.test(String(codeOf(cause)))
    ? "If you trust its issuer, add that to the system's certificates, or name its file in NODE_EXTRA_CA_CERTS."
    : 'Check the address, that the server runs, and any proxy in HTTPS_PROXY, HTTP_PROXY and NO_PROXY.';
}
