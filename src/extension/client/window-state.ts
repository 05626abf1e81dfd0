import path from 'node:path';
import * as vscode from 'vscode';
import { parseJsonc } from '../../core/config/jsonc';
import type { Json, JsonObject } from '../../core/json';
import { LIMITS } from '../../core/limits';
import type { WindowState } from '../protocol';
import { hookState } from './hook';
import type { WorkerProcess } from './worker-process';

const SERVER_LISTS = ['chat.mcp.allowedServers', 'chat.mcp.deniedServers', 'chat.mcp.allowManagedServersOnly'];

/** A workspace's own values never count, or a repository could hide a server from Toolvet. */
function serverLists(): JsonObject | undefined {
  const settings = vscode.workspace.getConfiguration();
  const set = SERVER_LISTS.flatMap((key) => {
    const { workspaceValue, globalValue } = settings.inspect<Json>(key) ?? {};
    const value = workspaceValue === undefined ? settings.get<Json>(key) : globalValue;
    // The editor hands out proxies, which cannot be sent to another process.
    return value ? [[key, parseJsonc(JSON.stringify(value)).root] as const] : [];
  });
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

function windowState(context: vscode.ExtensionContext): WindowState {
  const { workspaceFolders = [], workspaceFile, isTrusted } = vscode.workspace;
  // These have machine scope, so the editor takes no workspace's value for them.
  const settings = vscode.workspace.getConfiguration('toolvet');
  const jira = (name: string): string => settings.get(`jira.${name}`, '');
  return {
    folders: workspaceFolders
      .filter(({ uri }) => uri.scheme === 'file')
      .map(({ name, uri }) => ({ name, path: uri.fsPath })),
    workspaceFile: workspaceFile?.scheme === 'file' ? workspaceFile.fsPath : undefined,
    profileConfig: path.resolve(context.globalStorageUri.fsPath, '../../mcp.json'),
    isTrusted,
    hook: hookState(),
    serverLists: serverLists(),
    settings: {
      timeoutSeconds: settings.get<number>('timeoutSeconds', LIMITS.listingSeconds),
      userConfigs: settings.get('userConfigs', true),
      notifyOfChanges: settings.get('notifyOfChanges', true),
      notifyOfRefusals: settings.get('notifyOfRefusals', true),
      jira: { site: jira('site'), project: jira('project'), email: jira('email'), issueType: jira('issueType') },
    },
    app: { name: vscode.env.appName, version: vscode.version, language: vscode.env.language },
    extension: { id: context.extension.id, bundles: context.asAbsolutePath('dist') },
  };
}

export function passOnWindowState(context: vscode.ExtensionContext, workerProcess: WorkerProcess): void {
  const { workspace, window } = vscode;
  const tell = (): void => workerProcess.tell((worker) => worker.windowChanged(windowState(context)));
  context.subscriptions.push(
    workerProcess.onDidStart(tell),
    workspace.onDidChangeWorkspaceFolders(tell),
    workspace.onDidGrantWorkspaceTrust(tell),
    workspace.onDidChangeConfiguration(
      (change) => ['toolvet', 'chat'].some((section) => change.affectsConfiguration(section)) && tell(),
    ),
    // Another client's first config appears where nothing is watched yet.
    window.onDidChangeWindowState(({ focused }) => focused && workerProcess.tell((worker) => worker.filesChanged())),
  );
}
