import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { ServerAudit } from '../../core/audit/audit';
import { labelText } from '../../core/encode/label';
import { messageOf, UserError } from '../../core/errors';
import type { Json } from '../../core/json';
import type { Region } from '../../core/text/region';
import type { CommandArgument, CommandView, DocumentId, Editor, PickItem } from '../protocol';
import { Pages } from './pages';
import { Openings, type Row } from './row';
import { Tokens, type CommandTarget } from './tokens';
import { Watch } from './workspace/watch';
import type { Workspace } from './workspace/workspace';

/** What a command is about: what its token stands for, or the servers or the document that it names. */
export interface Invocation extends CommandTarget {
  /** Absent from the palette. A link can give these, so they never stand for a decision. */
  readonly ids?: readonly string[];
  readonly document?: DocumentId;
}

export type Lens = CommandView & { readonly region: Region };

/** The parts that every feature is given. */
export class Services {
  readonly editor: Editor;
  readonly watch: Watch;
  readonly pages = new Pages();
  readonly tokens = new Tokens<CommandTarget & Partial<Row>>();
  readonly openings = new Openings();
  /** By the kind of page that they stand on. */
  readonly pageLenses = new Map<string, (key: string) => Lens[]>();
  visible = { tree: false, report: false };
  private readonly commands = new Map<string, (invocation: Invocation) => unknown>();

  constructor(readonly workspace: Workspace) {
    this.editor = workspace.editor;
    this.watch = new Watch(workspace);
  }

  /** Handles `toolvet.NAME`. What the handler throws is shown to the user. */
  command(name: string, handler: (invocation: Invocation) => unknown): void {
    this.commands.set(`toolvet.${name}`, handler);
  }

  /** A command for a lens or a quick fix. */
  commandOn(name: string, title: string, target: CommandTarget, key: Json): CommandView {
    return { title, command: `toolvet.${name}`, argument: { token: this.tokens.issue([name, key], target) } };
  }

  async run(command: string, argument: CommandArgument): Promise<void> {
    try {
      await this.commands.get(command)?.(this.invocationOf(argument));
    } catch (error) {
      this.workspace.logError(error);
      void this.editor.notify('error', labelText(messageOf(error), 500));
    }
  }

  /** The server that an invocation means. Without one the user picks among those that fit. */
  async chooseServer(
    { ids }: Invocation,
    prompt: string,
    fits: (server: ServerAudit) => boolean = () => true,
  ): Promise<ServerAudit | undefined> {
    const servers = (await this.workspace.settled()).servers.filter(
      (server) => fits(server) && (ids?.includes(server.id) ?? true),
    );
    if (servers.length === 0) throw new UserError('There is no MCP server that this applies to.');
    if (ids) return servers[0];
    const items = servers.map(({ name, source }) => ({ label: labelText(name), description: labelText(source) }));
    return (await this.pick(servers, items, { prompt }))?.[0];
  }

  async pick<Value>(
    values: readonly Value[],
    items: readonly PickItem[],
    options: Parameters<Editor['pick']>[1],
  ): Promise<Value[] | undefined> {
    return (await this.editor.pick(items, options))?.flatMap((index) => values.slice(index, index + 1));
  }

  /** Runs `work` with progress and a Cancel button. */
  async withProgress(title: string, work: (task: string, signal: AbortSignal) => Promise<void>): Promise<void> {
    const [task, cancellation] = [randomUUID(), new AbortController()];
    setMaxListeners(0, cancellation.signal);
    void this.editor.beginTask(task, title).then((isCancelled) => isCancelled && cancellation.abort());
    await work(task, cancellation.signal).finally(() => this.editor.endTask(task));
  }

  showTree(): Promise<void> {
    return this.editor.runCommand('toolvet.servers.focus');
  }

  private invocationOf(argument: CommandArgument): Invocation {
    if (argument === undefined) return {};
    if (typeof argument === 'string') return { ids: [argument] };
    if ('length' in argument) return { ids: argument };
    if ('document' in argument) return argument;
    const target = this.tokens.get(argument.token);
    if (!target) throw new UserError('That is out of date. Try it again.');
    return { ...target, ids: target.server ? [target.server.id] : target.passages && [...target.passages.keys()] };
  }
}
