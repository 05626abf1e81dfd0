import * as vscode from 'vscode';
import type { Editor } from '../protocol';
import { idOf } from './convert';

type Dialogs = Pick<
  Editor,
  | 'notify'
  | 'confirm'
  | 'pick'
  | 'input'
  | 'flash'
  | 'beginTask'
  | 'advanceTask'
  | 'endTask'
  | 'chooseFile'
  | 'openInBrowser'
>;

interface Task {
  readonly progress: vscode.Progress<{ increment: number; message?: string }>;
  readonly token: vscode.CancellationToken;
  readonly end: () => void;
}

export function dialogs(): Dialogs {
  const { window } = vscode;
  const tasks = new Map<string | undefined, Task>();
  const show = {
    info: window.showInformationMessage,
    warning: window.showWarningMessage,
    error: window.showErrorMessage,
  };
  return {
    notify: async (level, message, ...buttons) => show[level](message, ...buttons),
    confirm: async (message, detail, ...buttons) =>
      window.showWarningMessage(message, { modal: true, detail }, ...buttons),
    async pick(items, { title, prompt, many, task }) {
      const options = { title, placeHolder: prompt, canPickMany: many, ignoreFocusOut: true, matchOnDescription: true };
      const chosen = await window.showQuickPick(items, options, tasks.get(task)?.token);
      return chosen && [chosen].flat().map((item) => items.indexOf(item));
    },
    async input({ task, ifEmpty, ...options }) {
      const validateInput = (text: string): string | undefined => (text.trim() === '' ? ifEmpty : undefined);
      return window.showInputBox({ ...options, validateInput, ignoreFocusOut: true }, tasks.get(task)?.token);
    },
    flash: (message) => Promise.resolve(void window.setStatusBarMessage(message, 5000)),
    beginTask: async (task, title) =>
      window.withProgress(
        { location: vscode.ProgressLocation.Notification, title, cancellable: true },
        (progress, token) =>
          new Promise<boolean>((resolve) => {
            tasks.set(task, { progress, token, end: () => resolve(false) });
            token.onCancellationRequested(() => resolve(true));
          }),
      ),
    advanceTask: (task, increment, message) =>
      Promise.resolve(tasks.get(task)?.progress.report({ increment, message })),
    endTask(task) {
      tasks.get(task)?.end();
      return Promise.resolve(void tasks.delete(task));
    },
    async chooseFile(title) {
      const [uri] = (await window.showOpenDialog({ title, openLabel: 'Scan' })) ?? [];
      return uri && idOf(uri);
    },
    openInBrowser: async (url) => vscode.env.openExternal(vscode.Uri.parse(url)),
  };
}
