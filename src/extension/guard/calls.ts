import type { ServerId } from '../../core/findings/finding';
import type { TraceRecord } from '../../core/trace/record';
import { recentCalls } from '../../guard/trace/read';
import { Chore } from '../chore';
import type { Toolvet } from '../toolvet';
import type { Guards } from './guards';

const MOST_CALLS = 10;
const POLL_MS = 2000;

/** The latest calls through each guard. Traces are read only while the tree is in view. */
export class RecentCalls {
  private calls: ReadonlyMap<ServerId, readonly TraceRecord[]> = new Map();

  constructor(toolvet: Toolvet, guards: Guards) {
    const { tree, context, log } = toolvet;
    const chore = new Chore(log, async () => {
      const calls = new Map<ServerId, readonly TraceRecord[]>();
      for (const [id, { identity }] of guards.records) calls.set(id, await recentCalls(identity, MOST_CALLS));
      if (JSON.stringify([...calls]) === JSON.stringify([...this.calls])) return;
      this.calls = calls;
      tree.redraw();
    });
    const read = (): void => void (tree.view.visible && chore.run());
    const timer = setInterval(read, POLL_MS);
    context.subscriptions.push(tree.view.onDidChangeVisibility(read), guards.onDidRead(read), {
      dispose: () => clearInterval(timer),
    });
  }

  /** Newest first. */
  of(server: ServerId): readonly TraceRecord[] {
    return this.calls.get(server) ?? [];
  }
}
