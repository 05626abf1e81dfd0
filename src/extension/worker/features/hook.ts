import { rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { contextOf } from '../../../core/audit/audit';
import { toolNamed } from '../../../core/calls/tool-use';
import { LIMITS } from '../../../core/limits';
import { PinIndex } from '../../../core/trust/compare';
import { NO_OBJECTION, uncheckedAnswer } from '../../../guard/hook/answer';
import { judgeHookCall, type CalledTool } from '../../../guard/hook/judge';
import { faultReason, doubt } from '../../../guard/hook/objections';
import { readHookCall, type HookCall } from '../../../guard/hook/payload';
import { readServed, servedKey } from '../../../guard/hook/served';
import { SOCKET_VARIABLE } from '../../../guard/hook/socket';
import { SessionStore } from '../../../host/calls/session-store';
import { splitLines } from '../../../host/wire/lines';
import type { Services } from '../services';
import { EDITOR_SOURCE } from '../workspace/watch';

/** What each running guard serves, by its connection. */
type Guards = Map<Socket, ReadonlySet<string>>;

/** The tool as VS Code holds it at this moment. Undefined for one that is no MCP server's. */
async function calledTool(
  { workspace, watch }: Services,
  guards: Guards,
  { id }: HookCall,
): Promise<CalledTool | undefined> {
  if (workspace.teams.isOutdated(workspace.window)) await workspace.refresh();
  await watch.settled();
  const { teams, failures, window } = workspace;
  const held = watch.held.get(id);
  if (!held && !id.startsWith('mcp_')) return undefined;
  const server = workspace.server(held?.server);
  const faults = [teams.organisationFault ?? [], ...((server && teams.of(server))?.faults.values() ?? [])].flat();
  const obstacles = [
    ...faults.map(faultReason),
    ...(server && !failures.has(EDITOR_SOURCE) ? [] : [doubt('This tool could not be compared with its pin.')]),
  ];
  const folders = window.folders.map(({ path }) => path);
  if (!held || !server) return { tool: toolNamed(id), obstacles, folders };
  const key = servedKey(server.address?.key ?? '', held.item);
  const isServed = [...guards.values()].some((served) => served.has(key));
  // A listing has more of the tool than VS Code tells: its hints, and its name unfolded.
  const listed = new PinIndex(server.record?.listed?.items ?? [], contextOf(server).mask).covering(held.item);
  return { server, tool: listed ?? held.item, obstacles, folders, isGuarded: isServed && server.entry?.guard?.genuine };
}

/** Listens for the hook, and for the guards that this window has started. */
export function answerHooks(services: Services): void {
  const address = process.env[SOCKET_VARIABLE];
  if (!address) return;
  const guards: Guards = new Map();
  let session: { readonly id: string; readonly store: SessionStore } | undefined;
  const judge = async (call: HookCall | undefined): Promise<string> => {
    const called = call && (await calledTool(services, guards, call));
    if (!called) return NO_OBJECTION;
    if (session?.id !== call.session) session = { id: call.session, store: new SessionStore(call.session) };
    return judgeHookCall(call, called, session.store);
  };
  // One at a time, so that a call is judged by all that the results before it have taught.
  let queue: Promise<unknown> = Promise.resolve();
  const answer = async (line: string): Promise<string> => {
    const call = readHookCall(line);
    const judged = queue.then(() => judge(call));
    queue = judged.catch((error: unknown) => services.workspace.logError(error));
    // After a call there is nothing to answer, so the agent need not wait.
    return call?.result === undefined ? judged : NO_OBJECTION;
  };
  const take = (socket: Socket, line: string): void => {
    const served = readServed(line);
    if (served) return void guards.set(socket, served);
    void answer(line)
      .catch(() => uncheckedAnswer('judging it failed, and Toolvet’s log says why'))
      .then((text) => socket.end(`${text}\n`));
  };
  const listener = createServer((socket) => {
    const read = splitLines(LIMITS.guardedMessageBytes, {
      line: (bytes) => take(socket, bytes.toString()),
      oversize: () => socket.end(`${uncheckedAnswer('it is too large')}\n`),
    });
    socket
      .on('data', read)
      .on('error', () => undefined)
      .on('close', () => guards.delete(socket));
  });
  // A worker that was killed leaves its socket behind.
  if (process.platform !== 'win32') rmSync(address, { force: true });
  listener
    .on('error', (error) => services.workspace.logError(error))
    .listen(address)
    .unref();
}
