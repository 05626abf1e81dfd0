import { existsSync, readdirSync, rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { digestOf } from '../../core/digest';
import { parseStored } from '../../core/stored';
import { PRIVATE, readStore, withLock, writeAtomically } from '../files';
import { homePath } from '../home';

const VERSION = 1;

const GRANT = z.object({
  /** What the tokens are for: a server's URL, or one above it at the same origin. */
  resource: z.string(),
  issuer: z.string(),
  /** Kept from the sign-in, so that a server cannot later send the refresh token elsewhere. */
  tokenEndpoint: z.string(),
  clientAuthMethods: z.optional(z.array(z.string())),
  client: z.object({
    client_id: z.string(),
    client_secret: z.optional(z.string()),
    token_endpoint_auth_method: z.optional(z.string()),
  }),
  scope: z.optional(z.string()),
  accessToken: z.string(),
  refreshToken: z.optional(z.string()),
  /** In milliseconds since 1970. */
  expiresAt: z.optional(z.number()),
});

/** What one sign-in gave. */
export type Grant = z.infer<typeof GRANT>;

function fileOf({ origin }: URL): string {
  return homePath('tokens', `${digestOf(origin).replace('sha256:', '')}.json`);
}

function readGrants(server: URL): Grant[] {
  const file = fileOf(server);
  const text = readStore(file);
  if (text === undefined) return [];
  return parseStored(text, VERSION, z.object({ grants: z.array(GRANT) }), file).grants;
}

/** Whether a token for `resource` may go to `server`. One origin can host the servers of several owners. */
export function coversServer(resource: string, server: URL): boolean {
  const folderOf = ({ origin, pathname }: URL): string => `${origin}${pathname.replace(/\/$/, '')}/`;
  return URL.canParse(resource) && folderOf(server).startsWith(folderOf(new URL(resource)));
}

function closest(grants: readonly Grant[], server: URL): Grant | undefined {
  return grants
    .filter(({ resource }) => coversServer(resource, server))
    .sort((a, b) => b.resource.length - a.resource.length)[0];
}

export function readGrant(server: URL): Grant | undefined {
  return closest(readGrants(server), server);
}

/** Signs out of every server. Returns the number of origins. */
export function forgetAllGrants(): number {
  const names = existsSync(homePath('tokens')) ? readdirSync(homePath('tokens')) : [];
  const files = names.filter((name) => name.endsWith('.json'));
  for (const name of files) rmSync(homePath('tokens', name), { force: true });
  return files.length;
}

/** Replaces or removes the server's grant. No other process reads it for a change until `change` has settled. */
export function updateGrant(
  server: URL,
  change: (grant: Grant | undefined) => Grant | undefined | Promise<Grant | undefined>,
): Promise<Grant | undefined> {
  const file = fileOf(server);
  return withLock(file, async () => {
    const grants = readGrants(server);
    const before = closest(grants, server);
    const after = await change(before);
    if (after === before) return after;
    // A new grant for a narrower resource leaves the wider one to the other servers that use it.
    const isReplaced = (grant: Grant): boolean =>
      grant === before && (!after || after.resource.length <= grant.resource.length);
    const kept = [...grants.filter((grant) => !isReplaced(grant)), ...(after ? [after] : [])];
    const stored = { version: VERSION, origin: server.origin, grants: kept };
    await writeAtomically(file, `${JSON.stringify(stored, undefined, 2)}\n`, PRIVATE);
    return after;
  });
}
