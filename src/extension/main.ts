import * as vscode from 'vscode';
import { contributes } from '../../package.json';
import { isJsonArray, isJsonObject } from '../core/json';
import { registerAgent } from './client/agent';
import { idOf } from './client/convert';
import { dialogs } from './client/dialogs';
import { documents } from './client/documents';
import { Follower } from './client/follower';
import { publishHookSocket } from './client/hook';
import { pages } from './client/pages';
import { problems } from './client/problems';
import { storage } from './client/storage';
import { passOnTools } from './client/tools';
import { treeProvider } from './client/tree';
import { views } from './client/views';
import { passOnWindowState } from './client/window-state';
import { WorkerProcess } from './client/worker-process';
import type { CommandArgument, RowView } from './protocol';

/** Links, lenses and rows run these. They have no place in the palette or a menu. */
const UNLISTED_COMMANDS = [
  'showEvidence',
  'showPage',
  'approveDecision',
  'resolveGap',
  'keepInput',
  'showPast',
  'showRule',
  'sample.scan',
  'sample.read',
  'sample.update',
];

function argumentOf(given: unknown): CommandArgument {
  if (given instanceof vscode.Uri) return { document: idOf(given) };
  if (isJsonArray(given)) return given.filter((id) => typeof id === 'string');
  if (isJsonObject(given)) return { token: typeof given.token === 'string' ? given.token : '' };
  return typeof given === 'string' ? given : undefined;
}

/** Only tests get these: through them another extension could approve a change. */
export interface Toolvet {
  readonly workerProcess: WorkerProcess;
  readonly tree: vscode.TreeDataProvider<RowView>;
}

export function activate(context: vscode.ExtensionContext): Toolvet | undefined {
  const log = vscode.window.createOutputChannel('Toolvet', { log: true });
  const workerProcess = new WorkerProcess(context.asAbsolutePath('dist/worker.js'));
  const follower = new Follower(workerProcess);
  const redrawn = new vscode.EventEmitter<void>();
  const tree = treeProvider(workerProcess, redrawn.event);
  context.subscriptions.push(log, workerProcess, follower, redrawn);

  const names = [
    ...contributes.commands.map(({ command }) => command),
    ...UNLISTED_COMMANDS.map((name) => `toolvet.${name}`),
  ];
  for (const name of names) {
    const run = (given: unknown): unknown =>
      name === 'toolvet.showLog' ? log.show() : workerProcess.worker.run(name, argumentOf(given));
    context.subscriptions.push(vscode.commands.registerCommand(name, run));
  }
  publishHookSocket(context);
  registerAgent(context, workerProcess);
  passOnWindowState(context, workerProcess);
  workerProcess.start({
    ...dialogs(),
    ...documents(),
    ...storage(context),
    ...pages(context, workerProcess),
    ...views(context, workerProcess, tree),
    ...passOnTools(context, workerProcess),
    ...problems(context, workerProcess, (document) => follower.has(document), redrawn.event),
    follow: (followed, files) => Promise.resolve(follower.follow(followed, files)),
    redraw: () => Promise.resolve(redrawn.fire()),
    redrawUnder: tree.redrawUnder,
    log: (level, text) => Promise.resolve(log[level](text)),
    runCommand: async (command, ...args) => void (await vscode.commands.executeCommand(command, ...args)),
  });
  return context.extensionMode === vscode.ExtensionMode.Test ? { workerProcess, tree } : undefined;
}
