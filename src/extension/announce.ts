import * as vscode from 'vscode';
import type { ServerAudit } from '../core/audit/audit';
import { digestOf } from '../core/digest';
import { fingerprintOf } from '../core/listing/item';
import { counted } from '../core/phrases';
import type { PendingChange } from '../core/pins/change-finding';
import { unsavedText } from './model/configs';
import type { Toolvet } from './toolvet';

const ANNOUNCED = 'announced';
/** Besides all that are pending. */
const MOST_REMEMBERED = 500;
const PROTECT = 'Protect with Guard';

/** None of them approves: that takes reading the diff. */
const BUTTONS = new Map<string, (servers: readonly ServerAudit[]) => Thenable<unknown>>([
  ['Review Changes', () => vscode.commands.executeCommand('toolvet.reviewChanges')],
  [
    PROTECT,
    (servers) =>
      vscode.commands.executeCommand(
        'toolvet.protect',
        servers.map(({ id }) => id),
      ),
  ],
  [
    'Mute',
    () =>
      vscode.workspace.getConfiguration('toolvet').update('notifyOfChanges', false, vscode.ConfigurationTarget.Global),
  ],
]);

function tokenOf({ server, item }: PendingChange): string {
  return digestOf([server, fingerprintOf(item)]).slice(-16);
}

/** A name is shown only if it is plainly one, so that it can add neither a link nor a sentence of its own. */
export function subjectOf(servers: readonly Pick<ServerAudit, 'name'>[]): string {
  const names = servers.map(({ name }) => name);
  const areShown = names.length <= 3 && names.every((name) => /^[\w.@/-]{1,40}$/.test(name));
  return areShown
    ? `MCP server${names.length > 1 ? 's' : ''} ${names.map((name) => `"${name}"`).join(', ')}`
    : counted(names.length, 'MCP server');
}

async function warn(servers: readonly ServerAudit[]): Promise<void> {
  const changes = servers.flatMap((server) => server.changes);
  const findings = changes.some(({ brings }) => brings.length > 0) ? ', with new findings' : '';
  const team = changes.every(({ teamApproved }) => teamApproved) ? ', approved by the team' : '';
  const since = `since you last trusted ${servers.length > 1 ? 'them' : 'it'}`;
  const message = `${subjectOf(servers)} changed ${since}: ${counted(changes.length, 'definition')}${findings}${team}.`;
  const canProtect = vscode.workspace.isTrusted && servers.some(({ entry }) => !entry?.guard);
  const buttons = [...BUTTONS.keys()].filter((title) => title !== PROTECT || canProtect);
  await BUTTONS.get((await vscode.window.showWarningMessage(message, ...buttons)) ?? '')?.(servers);
}

/** Warns of changes: once for each digest, and once for a whole scan. */
export function announceChanges({ context, workspace }: Toolvet): void {
  const isSettled = ({ entry }: ServerAudit): boolean =>
    !entry || (workspace.scanning.size === 0 && unsavedText(entry.file.path) === undefined);
  const isAlarming = (change: PendingChange): boolean => change.is !== 'removed' && !workspace.isRepeat(change);
  const announce = (): void => {
    const changed = workspace.audit.servers.filter((server) => server.changes.length > 0 && isSettled(server));
    const tokens = new Map(changed.map((server) => [server, server.changes.filter(isAlarming).map(tokenOf)]));
    const earlier = new Set(context.workspaceState.get<string[]>(ANNOUNCED));
    const news = changed.filter((server) => tokens.get(server)?.some((token) => !earlier.has(token)));
    if (news.length === 0) return;
    void context.workspaceState.update(ANNOUNCED, [
      ...new Set([...[...earlier].slice(-MOST_REMEMBERED), ...[...tokens.values()].flat()]),
    ]);
    if (vscode.workspace.getConfiguration('toolvet').get('notifyOfChanges', true)) void warn(news);
  };
  context.subscriptions.push(workspace.onDidAudit(announce), workspace.onDidChangeScanning(announce));
}
