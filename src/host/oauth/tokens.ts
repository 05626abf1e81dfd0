import type { OAuthTokens } from '@modelcontextprotocol/sdk/shared/auth.js';
import { messageOf } from '../../core/errors';
import { GapError } from '../../core/listing/gap';
import type { RemoteTarget, Target } from '../target';
import { signInFetch } from './fetch';
import { readGrant, updateGrant, type Grant } from './store';

/** The errors by which an authorisation server says that a grant is over for good. */
const FINAL_ERRORS: readonly unknown[] = ['invalid_grant', 'invalid_client', 'unauthorized_client'];

/** By origin: the tokens that this process has sent or received. */
const usedTokens = new Map<string, Set<string>>();
const secretsByTarget = new WeakMap<Target, readonly string[]>();

/** An entry with an Authorization header of its own is left to that. */
export function usesOAuth({ headers }: RemoteTarget): boolean {
  return !Object.keys(headers).some((name) => /^authorization$/i.test(name));
}

/** The target's secrets, with the OAuth tokens that this process has used for it. The same array until one is added. */
export function secretsSentTo(target: Target): readonly string[] {
  const tokens = target.transport !== 'stdio' && URL.canParse(target.url) && usedTokens.get(new URL(target.url).origin);
  if (!tokens) return target.secrets;
  let secrets = secretsByTarget.get(target);
  if (secrets?.length !== target.secrets.length + tokens.size)
    secretsByTarget.set(target, (secrets = [...target.secrets, ...tokens]));
  return secrets;
}

/** The stored token, refreshed if it has expired or is the one that the server has just `rejected`. */
export async function accessTokenFor(server: URL, rejected?: string): Promise<string | undefined> {
  const needsRefresh = (grant: Grant): boolean =>
    grant.refreshToken !== undefined && (grant.accessToken === rejected || (grant.expiresAt ?? Infinity) <= Date.now());
  let grant = noted(server, storedGrant(server));
  // Asked again under the lock: another process may have refreshed, and a refresh token may work only once.
  if (grant && needsRefresh(grant))
    grant = await updateGrant(server, (now) => (now && needsRefresh(now) ? refreshed(server, now) : now));
  return noted(server, grant)?.accessToken;
}

export function tokenFieldsOf(tokens: OAuthTokens): Pick<Grant, 'accessToken' | 'refreshToken' | 'expiresAt'> {
  const { access_token: accessToken, refresh_token: refreshToken, expires_in: seconds } = tokens;
  return { accessToken, refreshToken, expiresAt: seconds ? Date.now() + seconds * 1000 : undefined };
}

function storedGrant(server: URL): Grant | undefined {
  try {
    return readGrant(server);
  } catch (error) {
    throw new GapError('file', messageOf(error));
  }
}

function noted(server: URL, grant: Grant | undefined): Grant | undefined {
  const tokens = usedTokens.get(server.origin) ?? new Set();
  for (const token of [grant?.accessToken, grant?.refreshToken, grant?.client.client_secret])
    if (token) tokens.add(token);
  usedTokens.set(server.origin, tokens);
  return grant;
}

async function refreshed(server: URL, grant: Grant): Promise<Grant | undefined> {
  const { refreshAuthorization } = await import('../sdk');
  const { issuer, tokenEndpoint, clientAuthMethods, client, refreshToken = '', resource } = grant;
  const metadata = {
    issuer,
    authorization_endpoint: issuer,
    response_types_supported: [],
    token_endpoint: tokenEndpoint,
    token_endpoint_auth_methods_supported: clientAuthMethods,
  };
  try {
    const options = { metadata, clientInformation: client, refreshToken, resource, fetchFn: signInFetch(server) };
    return { ...grant, ...tokenFieldsOf(await refreshAuthorization(issuer, options)) };
  } catch (error) {
    if (FINAL_ERRORS.includes((error as { errorCode?: unknown }).errorCode)) return undefined;
    throw new GapError('sign-in', `The sign-in could not be renewed; try again later. ${messageOf(error)}`);
  }
}
