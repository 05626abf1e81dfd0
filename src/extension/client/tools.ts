import * as vscode from 'vscode';
import { isJsonObject, nestsDeeperThan } from '../../core/json';
import { LIMITS } from '../../core/limits';
import type { Editor, EditorTool } from '../protocol';
import type { WorkerProcess } from './worker-process';

/** The editor has no event for a change to its tools. */
const POLL_MS = 400;
/** The editor fills its list from its cache while it starts. */
const STARTING_MS = 2000;
/** So that no one message holds up the extension host. */
const TOOLS_PER_PART = 200;

type Held = Pick<vscode.LanguageModelToolInformation, 'name' | 'description' | 'inputSchema'>;

/** The editor replaces a schema's object whenever it sends the list, so comparing references misses nothing. */
function isSame(tool: Held, other: Held | undefined): boolean {
  return tool.name === other?.name && tool.description === other.description && tool.inputSchema === other.inputSchema;
}

function editorToolOf(tool: Held): EditorTool {
  const { name: id, description, inputSchema } = tool;
  // VS Code sets this without declaring it. Where it is missing, the worker goes by the id.
  const reference =
    'fullReferenceName' in tool && typeof tool.fullReferenceName === 'string' ? tool.fullReferenceName : undefined;
  const isTooDeep = isJsonObject(inputSchema) && nestsDeeperThan(inputSchema, LIMITS.nesting - 1);
  return {
    id,
    reference,
    description,
    inputSchema: isTooDeep ? 'too deep' : isJsonObject(inputSchema) ? inputSchema : undefined,
  };
}

/** Tells the worker of the MCP tools that VS Code holds, whenever they change. */
export function passOnTools(
  { subscriptions }: vscode.ExtensionContext,
  workerProcess: WorkerProcess,
): Pick<Editor, 'sendTools'> {
  const started = performance.now();
  let last: readonly Held[] = [];
  let sent = Promise.resolve();
  const send = async (tools: readonly Held[], isCached: boolean): Promise<void> => {
    for (let start = 0; start === 0 || start < tools.length; start += TOOLS_PER_PART) {
      const place = { isFirst: start === 0, isLast: start + TOOLS_PER_PART >= tools.length, isCached };
      await workerProcess.worker.toolsChanged(tools.slice(start, start + TOOLS_PER_PART).map(editorToolOf), place);
    }
  };
  const sendTools = (): Promise<void> => {
    const tools = vscode.lm.tools.filter(({ name, tags }) => name.startsWith('mcp_') && tags.includes('mcp'));
    if (tools.length === last.length && tools.every((tool, index) => isSame(tool, last[index]))) return sent;
    const isCached = performance.now() - started < STARTING_MS;
    last = tools;
    return (sent = sent.then(() => send(tools, isCached)).catch(() => void (last = [])));
  };
  const poll = setInterval(() => void sendTools(), POLL_MS);
  subscriptions.push(
    { dispose: () => clearInterval(poll) },
    workerProcess.onDidStart(() => (last = [])),
  );
  return { sendTools };
}
