import type { ServerAudit } from '../../../core/audit/audit';
import type { ServerEntry } from '../../../core/config/entry';
import type { ListingGap } from '../../../core/listing/gap';
import { counted } from '../../../core/phrases';
import { canIgnore } from '../../../core/policy/ignore';
import type { PendingChange } from '../../../core/trust/change-finding';
import type { CommandTarget } from '../tokens';
import { inputsOf } from '../workspace/stored-inputs';

export type Startable = ServerAudit & { readonly entry: ServerEntry };

export function isStartable(server: ServerAudit): server is Startable {
  return server.entry !== undefined && !server.entry.disabled;
}

export function isUnguarded(server: ServerAudit): server is Startable {
  return isStartable(server) && !server.entry.guard;
}

export function isWrapped(server: ServerAudit): server is Startable {
  return server.entry?.guard !== undefined;
}

export function isIgnorable({ server, group }: CommandTarget): boolean {
  return server?.team !== undefined && group !== undefined && canIgnore(group.rule);
}

/** Those that match the lockfile. One that brings a finding still has to be read. */
export function teamApproved({ changes }: ServerAudit): PendingChange[] {
  return changes.filter((change) => change.teamApproved && change.brings.length === 0);
}

/** A name is shown only if it is plainly one, so that it can add neither a link nor a sentence of its own. */
export function namesInMessage(servers: readonly Pick<ServerAudit, 'name'>[]): string {
  const names = servers.map(({ name }) => name);
  const areShown = names.length <= 3 && names.every((name) => /^[\w.@/-]{1,40}(?: [\w-]{1,20})?$/.test(name));
  return areShown
    ? `MCP server${names.length > 1 ? 's' : ''} ${names.map((name) => `"${name}"`).join(', ')}`
    : counted(names.length, 'MCP server');
}

/** What a click on a failure does. */
export const GAP_ACTIONS = {
  rescan: 'Scan again',
  inputs: 'Enter the input again',
  timeout: 'Raise the timeout',
  'sign-in': 'Sign in',
  entry: 'Open the entry',
  file: 'Open the file',
  forget: 'Forget the server',
};

export function actionFor({ kind }: ListingGap, server?: ServerAudit): keyof typeof GAP_ACTIONS {
  // Its record is what cannot be read.
  if (kind === 'file' && server?.address && !server.record) return 'forget';
  if (!server?.entry) return 'file';
  if (kind === 'consent' || kind === 'cancelled' || kind === 'outdated' || kind === 'registry') return 'rescan';
  if (kind === 'timeout') return kind;
  // A server that is given a wrong or expired answer may refuse it, or simply exit.
  if (['input', 'sign-in', 'server'].includes(kind) && inputsOf(server.entry).length > 0) return 'inputs';
  return kind === 'sign-in' && !sendsAuthorization(server.entry) ? kind : 'entry';
}

/** Hostile text. */
export function reasonOfGap(gap: ListingGap, server?: ServerAudit): string {
  if (!server?.entry || gap.kind === 'input' || actionFor(gap, server) !== 'inputs') return gap.reason;
  const ids = inputsOf(server.entry).map((id) => `"${id}"`);
  return `The stored answer to ${ids.join(' or ')} may be wrong or expired. ${gap.reason}`;
}

function sendsAuthorization({ written }: ServerEntry): boolean {
  return [...written.headers, ...written.envHeaders].some(({ name }) => /^authorization$/i.test(name));
}
