import { UserError } from '../../core/errors';
import type { Target } from '../../host/target';
import type { FoundServer } from './found-server';
import type { ScanRequest } from './options';

function headerOf(line: string): [string, string] {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+):(.*)$/.exec(line.trim()) ?? [];
  if (name === undefined || value === undefined) throw new UserError('A header must be written as "Name: value".');
  return [name, value.trim()];
}

function headersOf(lines: readonly string[], bearer: string | undefined): [string, string][] {
  return [...lines.filter((line) => line.trim() !== ''), ...(bearer ? [`Authorization: Bearer ${bearer}`] : [])].map(
    headerOf,
  );
}

/**
 * Adds the user's credentials to the one remote server that they are meant for. Those in the environment need that
 * server to be named, by its URL or with --server; otherwise any config could point them at a host of its own.
 */
export function credentialsFor(
  request: ScanRequest,
  servers: readonly FoundServer[],
): (server: FoundServer, target: Target) => Target {
  const remote = servers.filter(({ entry }) => entry && !entry.disabled && entry.launch.transport !== 'stdio');
  const typed = remote.filter((server) => server.typed);
  const recipients = typed.length > 0 ? typed : remote;
  const named = typed.length > 0 || request.server !== undefined;
  const headers = [
    ...(named ? headersOf(process.env.TOOLVET_HEADERS?.split('\n') ?? [], process.env.TOOLVET_BEARER) : []),
    ...headersOf(request.header ?? [], request.bearer),
  ];
  const origins = new Set(
    recipients.map(({ id, typed: target }) => (target && 'url' in target ? new URL(target.url).origin : id)),
  );
  if (headers.length > 0 && origins.size > 1) {
    throw new UserError('These credentials would go to several servers. Name one, by its URL or with --server.');
  }
  return (server, target) => {
    if (target.transport === 'stdio' || !recipients.includes(server)) return target;
    const merged = [...Object.entries(target.headers), ...headers].map(
      ([name, value]) => [name.toLowerCase(), value] as const,
    );
    const secrets = headers.map(([, value]) => value.replace(/^Bearer /, ''));
    return { ...target, headers: Object.fromEntries(merged), secrets: [...target.secrets, ...secrets] };
  };
}
