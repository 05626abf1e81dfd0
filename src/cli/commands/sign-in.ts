import type { Command } from 'commander';
import open from 'open';
import { terminalText } from '../../core/encode/terminal';
import { messageOf, UserError } from '../../core/errors';
import { isLoopback } from '../../host/network/addresses';
import { challengeOf, type Challenge } from '../../host/oauth/challenge';
import { REGISTERED_REDIRECT, signIn } from '../../host/oauth/sign-in';
import { updateGrant } from '../../host/oauth/store';
import { fetchOnce } from '../../host/network/fetch';
import { urlOf } from '../../host/wire/http';

const ASK_MS = 15_000;

interface Flags {
  readonly clientId?: string;
  readonly redirectUri?: string;
  readonly scope?: string;
  readonly browser: boolean;
  readonly forget?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<URL>', "the server's URL, as in its config")
    .option('--client-id <id>', 'a client that is registered already; its secret, if any, is in TOOLVET_CLIENT_SECRET')
    .option('--redirect-uri <url>', `the loopback address that is registered for it (default: ${REGISTERED_REDIRECT})`)
    .option('--scope <scopes>', 'ask for these too, separated by spaces')
    .option('--no-browser', 'only print the address to open')
    .option('--forget', "delete the server's tokens instead")
    .action((url: string, flags: Flags) => (flags.forget ? forget(urlOf({ url })) : signInTo(urlOf({ url }), flags)));
}

async function signInTo(server: URL, { clientId, redirectUri, scope, browser }: Flags): Promise<void> {
  if (redirectUri !== undefined && !(redirectUri.startsWith('http://') && isLoopback(urlOf({ url: redirectUri }))))
    throw new UserError(`--redirect-uri takes an http address of this computer, such as ${REGISTERED_REDIRECT}.`);
  const openBrowser = async (url: string): Promise<boolean> => {
    process.stderr.write(`Open this address to sign in:\n${terminalText(url)}\n`);
    // Without a browser, the printed address does as well.
    if (browser) await open(url).catch(() => undefined);
    return true;
  };
  const options = { openBrowser, clientId, clientSecret: process.env.TOOLVET_CLIENT_SECRET, redirectUri, scope };
  await signIn(server, await challengeFrom(server), options).catch((error: unknown) => {
    throw new UserError(`The sign-in failed. ${messageOf(error)}`);
  });
  process.stdout.write(`Signed in to ${server.host}. Scans, guards and the editor now use this sign-in.\n`);
}

/** Asks with no token, in the way of each HTTP transport. A server that lets anyone list may ask for nothing. */
async function challengeFrom(server: URL): Promise<Challenge> {
  const headers = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' };
  for (const request of [{ method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"ping"}' }, { method: 'GET' }]) {
    const response = await fetchOnce(server, { ...request, headers, signal: AbortSignal.timeout(ASK_MS) });
    await response.body?.cancel();
    if (response.headers.has('www-authenticate')) return challengeOf(response);
  }
  return {};
}

async function forget(server: URL): Promise<void> {
  let outcome = 'There was no sign-in';
  await updateGrant(server, (grant) => {
    if (grant) outcome = 'Deleted the tokens';
    return undefined;
  });
  process.stdout.write(`${outcome} for ${server.host}.\n`);
}
