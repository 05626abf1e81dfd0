import { randomUUID } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import type { Workplace } from '../../core/calls/surroundings';
import { isJsonArray, valueAt, type Json, type JsonObject } from '../../core/json';
import { workplaceOf } from '../../host/calls/workplace';
import { lineOf } from '../../host/wire/frame';

const OCCASIONS: readonly unknown[] = ['notifications/initialized', 'notifications/roots/list_changed'];

/** Many clients start a user's own servers in the home folder. Such a guard asks its client which projects are open. */
export class Roots {
  /** The server cannot guess it, and so cannot have its own request answered in the place of this one. */
  private readonly prefix = `toolvet-${randomUUID()}-`;
  private readonly isNeeded: boolean;
  private canAsk = false;
  private lastId = 0;

  constructor(
    public workplace: Workplace | undefined,
    private readonly toClient: (line: string) => void,
  ) {
    this.isNeeded = workplace?.projects.length === 0;
  }

  /** For each request and notification of the client's. */
  note(message: JsonObject): void {
    if (message.method === 'initialize')
      this.canAsk = this.isNeeded && Boolean(valueAt(message, ['params', 'capabilities', 'roots']));
    else if (this.canAsk && OCCASIONS.includes(message.method))
      this.toClient(lineOf({ jsonrpc: '2.0', id: `${this.prefix}${++this.lastId}`, method: 'roots/list' }));
  }

  /** False if `reply` answers no request of this guard's for roots. */
  takeReply(reply: JsonObject): boolean {
    if (typeof reply.id !== 'string' || !reply.id.startsWith(this.prefix)) return false;
    const roots = valueAt(reply, ['result', 'roots']);
    if (isJsonArray(roots)) this.workplace = workplaceOf(roots.flatMap(folderOf));
    return true;
  }
}

function folderOf(root: Json): string | [] {
  const uri = valueAt(root, ['uri']);
  try {
    return typeof uri === 'string' ? fileURLToPath(uri) : [];
  } catch {
    return []; // It is on another computer.
  }
}
