import type { OAuthMetadata } from '@modelcontextprotocol/sdk/shared/auth.js';
import { GapError } from '../../core/listing/gap';
import type { Challenge } from './challenge';
import { checkAddress, signInFetch } from './fetch';
import { coversServer } from './store';

/** Where and for what a server has its users sign in. */
export interface Discovery {
  readonly resource: string;
  readonly scopes: readonly string[];
  readonly metadata: OAuthMetadata;
}

export async function discover(server: URL, { resourceMetadata }: Challenge): Promise<Discovery> {
  const sdk = await import('../sdk');
  const fetchFn = signInFetch(server);
  const described = await sdk
    .discoverOAuthProtectedResourceMetadata(server, { resourceMetadataUrl: resourceMetadata }, fetchFn)
    .catch((error: unknown) => {
      // Before 2025-06-18 a server had no such document, and was its own authorisation server.
      if (resourceMetadata !== undefined) throw error;
    });
  const resource = described?.resource ?? `${server.origin}${server.pathname}`;
  if (!coversServer(resource, server))
    throw new Error("The server asks for a token that is meant for another server's URL.");
  const metadata = await metadataOf(server, described?.authorization_servers?.[0] ?? server.origin);
  if (!metadata.code_challenge_methods_supported?.includes('S256'))
    throw new Error('The authorisation server does not declare PKCE with S256, without which a sign-in can be stolen.');
  for (const endpoint of [metadata.authorization_endpoint, metadata.token_endpoint])
    checkAddress(server, new URL(endpoint));
  return { resource, scopes: described?.scopes_supported ?? [], metadata };
}

/** The SDK's own discovery does not check the issuer, and drops keys of an OpenID document that we need. */
async function metadataOf(server: URL, issuer: string): Promise<OAuthMetadata> {
  const sdk = await import('../sdk');
  for (const { url } of sdk.buildDiscoveryUrls(issuer)) {
    const response = await signInFetch(server)(url, { headers: { accept: 'application/json' } });
    const document: unknown = response.ok ? await response.json().catch(() => undefined) : undefined;
    if (document === undefined) continue;
    const { data: metadata } = sdk.OAuthMetadataSchema.safeParse(document);
    if (!metadata) throw new Error("The authorisation server's metadata is incomplete, or names an unsafe address.");
    if (metadata.issuer.replace(/\/$/, '') !== issuer.replace(/\/$/, ''))
      throw new Error("The authorisation server's metadata names another issuer.");
    return metadata;
  }
  throw new GapError('server', 'The server offers no OAuth sign-in: no metadata of an authorisation server was found.');
}
