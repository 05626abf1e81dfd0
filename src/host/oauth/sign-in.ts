import { once } from 'node:events';
import type { OAuthMetadata } from '@modelcontextprotocol/sdk/shared/auth.js';
import type { Challenge } from './challenge';
import { discover, type Discovery } from './discover';
import { signInFetch } from './fetch';
import { listenForRedirect, type Redirect } from './redirect';
import { readGrant, updateGrant, type Grant } from './store';
import { tokenFieldsOf } from './tokens';

const SIGN_IN_MS = 5 * 60 * 1000;
/** What VS Code has its users register for a client of their own. */
export const REGISTERED_REDIRECT = 'http://127.0.0.1:33418';
const FREE_REDIRECT = 'http://127.0.0.1:0/callback';

/** Given an http(s) URL that the server chose. Resolves to false if the user declines. */
export type OpenBrowser = (url: string) => PromiseLike<boolean>;

export interface SignInOptions {
  readonly openBrowser: OpenBrowser;
  /** A client that is registered already, or the URL of its metadata document. */
  readonly clientId?: string;
  readonly clientSecret?: string;
  /** The loopback address that is registered for `clientId`. */
  readonly redirectUri?: string;
  /** Asked for besides what the server names. */
  readonly scope?: string;
  readonly signal?: AbortSignal;
}

/** Signs in through the browser, and stores the tokens for every Toolvet process of this user. */
export async function signIn(server: URL, challenge: Challenge, options: SignInOptions): Promise<void> {
  const signal = AbortSignal.any([AbortSignal.timeout(SIGN_IN_MS), ...(options.signal ? [options.signal] : [])]);
  const discovery = await discover(server, challenge);
  const redirect = await listenForRedirect(
    options.redirectUri ?? (options.clientId ? REGISTERED_REDIRECT : FREE_REDIRECT),
  );
  try {
    const scope = scopeFor(discovery, [challenge.scope, options.scope], readGrant(server));
    const cancelled = once(signal, 'abort').then(() => undefined);
    const grant =
      !signal.aborted && (await Promise.race([authorize(server, discovery, scope, redirect, options), cancelled]));
    if (!grant) throw new Error('It was cancelled, or took over five minutes.');
    await updateGrant(server, () => grant);
  } finally {
    redirect.close();
  }
}

/** Keeps what an earlier sign-in asked for, so that gaining one permission loses no other. */
function scopeFor(
  { scopes, metadata }: Discovery,
  [challenged, extra]: readonly (string | undefined)[],
  earlier: Grant | undefined,
): string | undefined {
  const kept = earlier?.issuer === metadata.issuer ? earlier.scope : undefined;
  const wanted = new Set([challenged ?? scopes.join(' '), extra, kept].flatMap((text) => text?.match(/\S+/g) ?? []));
  if (wanted.size === 0) return undefined;
  // OpenID providers give no refresh token without it.
  if (metadata.scopes_supported?.includes('offline_access')) wanted.add('offline_access');
  return [...wanted].join(' ');
}

async function authorize(
  server: URL,
  { resource, metadata }: Discovery,
  scope: string | undefined,
  redirect: Redirect,
  { openBrowser, clientId, clientSecret }: SignInOptions,
): Promise<Grant> {
  const sdk = await import('../sdk');
  const { issuer } = metadata;
  const client = clientId
    ? { client_id: clientId, client_secret: clientSecret }
    : await register(server, metadata, scope, redirect);
  const common = { metadata, clientInformation: client, resource };
  const { authorizationUrl, codeVerifier } = await sdk.startAuthorization(issuer, {
    ...common,
    scope,
    redirectUrl: redirect.url,
    state: redirect.state,
  });
  if (!(await openBrowser(authorizationUrl.href))) throw new Error('It was declined.');
  const tokens = await sdk.exchangeAuthorization(issuer, {
    ...common,
    authorizationCode: codeIn(await redirect.answer, metadata),
    codeVerifier,
    redirectUri: redirect.url,
    fetchFn: signInFetch(server),
  });
  return {
    resource,
    issuer,
    tokenEndpoint: metadata.token_endpoint,
    clientAuthMethods: metadata.token_endpoint_auth_methods_supported,
    client,
    scope,
    ...tokenFieldsOf(tokens),
  };
}

async function register(
  server: URL,
  metadata: OAuthMetadata,
  scope: string | undefined,
  redirect: Redirect,
): Promise<Grant['client']> {
  if (!metadata.registration_endpoint) {
    const client = metadata.client_id_metadata_document_supported
      ? 'Publish a client metadata document, and give its URL'
      : 'Register one there, and give its id';
    throw new Error(
      `The authorisation server registers no clients itself. ${client} as the entry's "oauth.clientId" or with --client-id. Its redirect address is ${REGISTERED_REDIRECT}.`,
    );
  }
  const { registerClient } = await import('../sdk');
  const clientMetadata = {
    client_name: 'Toolvet',
    application_type: 'native',
    redirect_uris: [redirect.url],
    grant_types: ['authorization_code', 'refresh_token'],
    response_types: ['code'],
    token_endpoint_auth_method: 'none',
  };
  const options = { metadata, clientMetadata, scope, fetchFn: signInFetch(server) };
  const { client_id, client_secret, token_endpoint_auth_method } = await registerClient(metadata.issuer, options);
  return { client_id, client_secret, token_endpoint_auth_method };
}

/** RFC 9207: an answer from another authorisation server must not be redeemed at this one. */
function codeIn(answer: URLSearchParams, metadata: OAuthMetadata): string {
  const issuer = answer.get('iss');
  if (issuer === null ? metadata.authorization_response_iss_parameter_supported === true : issuer !== metadata.issuer)
    throw new Error('The answer does not name the issuer that was asked, so it was not used.');
  const code = answer.get('code');
  if (!code) throw new Error(`The authorisation server answered "${answer.get('error') ?? 'no code'}".`);
  return code;
}
