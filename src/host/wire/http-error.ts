import { isJsonObject, valueAt, type JsonObject } from '../../core/json';
import { GapError, type GapKind } from '../../core/listing/gap';
import { challengeOf, type Challenge } from '../oauth/challenge';
import { usesOAuth } from '../oauth/tokens';
import type { RemoteTarget } from '../target';
import { parseFrame, type Frame } from './frame';

/** A response that is no success. */
export class HttpError extends GapError {
  readonly status: number;
  /** The status and what to do about it, with no word of the server's. */
  readonly summary: string;
  /** Set if a sign-in may help. */
  readonly challenge: Challenge | undefined;
  /** Set if the body is a JSON-RPC error: 2026-07-28 servers send theirs this way. */
  readonly rpc: { readonly frame: Frame; readonly error: JsonObject } | undefined;

  constructor(target: RemoteTarget, response: Response, body: string) {
    const { status } = response;
    const asked = challengeOf(response);
    const wantsSignIn =
      status === 401 ||
      (status === 403 && (asked.error === 'insufficient_scope' || Boolean(asked.resourceMetadata ?? asked.scope)));
    const challenge = wantsSignIn && usesOAuth(target) ? asked : undefined;
    const summary = `The server answered HTTP ${status}${challenge ? signInAdvice(target) : (ADVICE.get(status) ?? '.')}`;
    const detail =
      status === 403 && challenge?.scope ? `Add --scope "${plainScope(challenge.scope)}".` : excerptOf(body);
    super(KINDS.get(status) ?? 'server', `${summary} ${detail}`.trim());
    this.status = status;
    this.summary = summary;
    this.challenge = challenge;
    this.rpc = rpcErrorIn(body);
  }

  /** It is about who asks or how often, and says nothing of what the server speaks. */
  get isAboutAccess(): boolean {
    return [401, 403, 407, 408, 429].includes(this.status);
  }
}

const KINDS = new Map<number, GapKind>([
  [401, 'sign-in'],
  [403, 'sign-in'],
  [404, 'entry'],
  [405, 'entry'],
]);
const GIVE_CREDENTIALS = 'the entry\'s "headers", or --header or --bearer';
const ADVICE = new Map([
  [401, `: it refused the credentials. Correct them in ${GIVE_CREDENTIALS}.`],
  [403, `: it refused access. Check the account's rights, and any credentials in ${GIVE_CREDENTIALS}.`],
  [404, ': nothing is at this URL. Check its path, which often ends in /mcp or /sse.'],
  [405, ': no MCP server is at this URL. Check its path, which often ends in /mcp or /sse.'],
  [429, ': it limits the rate. Try again later.'],
]);

function signInAdvice({ url, clientId }: RemoteTarget): string {
  // The query may hold a secret, and is no part of what a token is for.
  const { origin, pathname } = new URL(url);
  const command = ['toolvet sign-in', origin + pathname, ...(clientId ? ['--client-id', clientId] : [])];
  const words = command.map((word, index) => (index === 0 || /^[\w%./:@-]+$/.test(word) ? word : shellQuoted(word)));
  return `: it needs a sign-in. The user can run \`${words.join(' ')}\`, or put a token in ${GIVE_CREDENTIALS}.`;
}

function shellQuoted(word: string): string {
  return `'${word.replaceAll("'", '%27')}'`;
}

/** It is meant to be pasted into a shell. */
function plainScope(scope: string): string {
  return scope.replace(/[^\w ./:*-]/g, '');
}

/** An error page is no use to a reader. */
function excerptOf(body: string): string {
  return body.trimStart().startsWith('<') ? '' : body;
}

function rpcErrorIn(body: string): HttpError['rpc'] {
  const frame = parseFrame(body);
  if (typeof frame === 'string' || !valueAt(frame.value, ['jsonrpc'])) return undefined;
  const error = valueAt(frame.value, ['error']);
  return isJsonObject(error) && typeof error.code === 'number' ? { frame, error } : undefined;
}
