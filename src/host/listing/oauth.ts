import { once } from 'node:events';
import type { OAuthClientProvider, OAuthDiscoveryState } from '@modelcontextprotocol/sdk/client/auth.js';
import type { OAuthClientInformationMixed, OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import { digestOf } from '../../core/digest';
import { checkTarget } from '../../core/scope/check';
import type { RemoteTarget } from '../target';
import { fetchFor, watchBody } from '../wire/http';
import { listenForRedirect, type Redirect } from './redirect';

const SIGN_IN_MS = 5 * 60 * 1000;
const REQUEST_MS = 30 * 1000;
const MOST_RESPONSE_BYTES = 1024 * 1024;

/** The part of VS Code's SecretStorage that we use. */
export interface SecretStore {
  get(key: string): PromiseLike<string | undefined>;
  store(key: string, value: string): PromiseLike<void>;
  delete(key: string): PromiseLike<void>;
}

export interface OAuth {
  readonly secrets: SecretStore;
  /** Given an http(s) URL that the server chose. Resolves to false if the user declines. */
  openBrowser(url: string): PromiseLike<boolean>;
  /** For an authorisation server that does not register clients itself. */
  readonly clientId?: string;
}

interface Grant {
  client?: OAuthClientInformationMixed;
  tokens?: OAuthTokens;
}

/** The target, with the token that is stored for its URL. */
export async function withStoredToken(target: RemoteTarget, { secrets }: OAuth): Promise<RemoteTarget> {
  const token = (await loadGrant(target, secrets)).tokens?.access_token;
  if (token === undefined) return target;
  return {
    ...target,
    headers: { ...target.headers, Authorization: `Bearer ${token}` },
    secrets: [...target.secrets, token],
  };
}

/** Answers a 401 by refreshing the stored token, or else through the browser. */
export async function signIn(
  target: RemoteTarget,
  challenge: Response,
  oauth: OAuth,
  cancel?: AbortSignal,
): Promise<void> {
  const sdk = await import('../sdk');
  const signal = AbortSignal.any([AbortSignal.timeout(SIGN_IN_MS), ...(cancel ? [cancel] : [])]);
  const stored = await loadGrant(target, oauth.secrets);
  const redirect = await listenForRedirect();
  try {
    // A registration names its redirect port, so it is kept only to refresh with.
    const provider = new Provider(target, oauth, redirect, stored.tokens?.refresh_token ? stored : {});
    const { resourceMetadataUrl, scope } = sdk.extractWWWAuthenticateParams(challenge);
    const fetchFn = (url: string | URL, init?: RequestInit): Promise<Response> =>
      fetchForSignIn(target, url, init, signal);
    const options = { serverUrl: target.url, resourceMetadataUrl, scope, fetchFn };
    const throughBrowser = async (): Promise<void> => {
      if ((await sdk.auth(provider, options)) === 'AUTHORIZED') return;
      const answer = await redirect.answer;
      const authorizationCode = answer.get('code');
      if (!authorizationCode)
        throw new Error(`The authorisation server answered "${answer.get('error') ?? 'no code'}".`);
      await sdk.auth(provider, { ...options, authorizationCode });
    };
    signal.throwIfAborted();
    await Promise.race([throughBrowser(), once(signal, 'abort')]);
    if (signal.aborted) throw new Error('It was cancelled, or took over five minutes.');
  } finally {
    redirect.close();
  }
}

class Provider implements OAuthClientProvider {
  private verifier = '';
  private discovery: OAuthDiscoveryState | undefined;

  constructor(
    private readonly target: RemoteTarget,
    private readonly oauth: OAuth,
    private readonly redirect: Redirect,
    private grant: Grant,
  ) {}

  get redirectUrl(): string {
    return this.redirect.url;
  }

  get clientMetadata(): OAuthClientProvider['clientMetadata'] {
    return {
      client_name: 'Toolvet',
      redirect_uris: [this.redirect.url],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    };
  }

  state = (): string => this.redirect.state;
  tokens = (): Grant['tokens'] => this.grant.tokens;
  clientInformation = (): Grant['client'] =>
    this.oauth.clientId ? { client_id: this.oauth.clientId } : this.grant.client;
  saveClientInformation = (client: OAuthClientInformationMixed): void => void (this.grant.client = client);
  codeVerifier = (): string => this.verifier;
  saveCodeVerifier = (verifier: string): void => void (this.verifier = verifier);
  // Kept so that the server cannot name another authorisation server between the two steps, and receive the code.
  discoveryState = (): OAuthDiscoveryState | undefined => this.discovery;
  saveDiscoveryState = (discovery: OAuthDiscoveryState): void => void (this.discovery = discovery);

  async saveTokens(tokens: OAuthTokens): Promise<void> {
    await this.oauth.secrets.store(keyOf(this.target), JSON.stringify({ ...this.grant, tokens }));
  }

  async invalidateCredentials(): Promise<void> {
    this.grant = {};
    await this.oauth.secrets.delete(keyOf(this.target));
  }

  async redirectToAuthorization(url: URL): Promise<void> {
    checkAddress(this.target, url);
    if (!(await this.oauth.openBrowser(url.href))) throw new Error('It was declined.');
  }
}

function keyOf(target: RemoteTarget): string {
  return `toolvet.oauth.${digestOf(target.url)}`;
}

async function loadGrant(target: RemoteTarget, secrets: SecretStore): Promise<Grant> {
  return JSON.parse((await secrets.get(keyOf(target))) ?? '{}') as Grant;
}

async function fetchForSignIn(
  target: RemoteTarget,
  url: string | URL,
  init: RequestInit | undefined,
  cancel: AbortSignal,
): Promise<Response> {
  checkAddress(target, new URL(url));
  const signal = AbortSignal.any([cancel, AbortSignal.timeout(REQUEST_MS)]);
  let bytes = 0;
  return watchBody(await fetchFor(target, url, { ...init, signal }), {
    received(more): void {
      if ((bytes += more) > MOST_RESPONSE_BYTES) throw new Error('The authorisation server sent over 1 MiB.');
    },
  });
}

/** The server chooses these addresses. It may not send us to a program, to this computer, or anywhere in the clear. */
function checkAddress(target: RemoteTarget, url: URL): void {
  const server = new URL(target.url);
  const isAllowed = url.origin === server.origin || (isLoopback(url) ? isLoopback(server) : url.protocol === 'https:');
  if (!isAllowed || !/^https?:$/.test(url.protocol))
    throw new Error(`The server named an unsafe address, ${url.protocol}//${url.host}.`);
}

/** With no scope, only loopback is allowed. */
function isLoopback({ hostname }: URL): boolean {
  return checkTarget(undefined, hostname).allowed;
}
