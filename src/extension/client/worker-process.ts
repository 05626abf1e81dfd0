import * as vscode from 'vscode';
import { fork, type ChildProcess } from 'node:child_process';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Editor, Worker } from '../protocol';

export type WorkerCalls = BirpcReturn<Worker, Editor>;

const MOST_RESTARTS = 3;

/** The worker's process. One that ends is started again, and told all that it needs to know. */
export class WorkerProcess implements vscode.Disposable {
  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;
  private child: ChildProcess | undefined;
  private calls: WorkerCalls | undefined;
  private restarts = 0;

  constructor(private readonly file: string) {}

  get worker(): WorkerCalls {
    if (!this.calls) throw new Error('Toolvet has not started.');
    return this.calls;
  }

  /** For a call whose answer nobody waits for. A worker that ends meanwhile is reported where that happens. */
  tell(call: (worker: WorkerCalls) => Promise<unknown>): void {
    call(this.worker).catch(() => undefined);
  }

  start(editor: Editor): void {
    const env = { ...process.env, ...proxyVariables() };
    const child = fork(this.file, {
      execArgv: [],
      env,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const calls = createBirpc<Worker, Editor>(editor, {
      post: (message: object) => child.send(message, () => undefined),
      on: (receive) => child.on('message', receive),
      timeout: -1,
    });
    const ended = (cause: string): void => {
      if (this.child !== child) return;
      this.child = undefined;
      calls.$close(new Error(`Toolvet's worker ended: ${cause}.`));
      void editor.log('error', `The worker ended: ${cause}.`);
      if (++this.restarts <= MOST_RESTARTS) return this.start(editor);
      const text = 'Toolvet has stopped, so nothing is checked. Reload the window.';
      void editor.showStatus({
        bar: { text: '$(shield) MCP: not checked', tooltip: text, isWarning: true },
        hint: text,
        hasChanges: false,
      });
    };
    child.on('error', ({ message }) => ended(message)).on('exit', (code, signal) => ended(String(signal ?? code)));
    [this.child, this.calls] = [child, calls];
    this.started.fire();
  }

  dispose(): void {
    const { child } = this;
    this.child = undefined;
    if (child?.connected) child.disconnect();
  }
}

/** VS Code applies its proxy setting inside the extension host only. */
function proxyVariables(): Record<string, string> {
  const settings = vscode.workspace.getConfiguration('http');
  const [proxy, exceptions] = [settings.get('proxy', ''), settings.get<string[]>('noProxy', [])];
  return proxy ? { TOOLVET_PROXY: proxy, TOOLVET_NO_PROXY: exceptions.join() } : {};
}
