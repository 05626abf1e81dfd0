import { isJsonObject, type Json } from '../../core/json';

/** What an agent tells its hook of a tool call. */
export interface HookCall {
  /** The agent's name for the tool, which holds a name of its server. Hostile text. */
  readonly id: string;
  readonly input: Json;
  readonly session: string;
  readonly folder?: string;
  /** Present once the call has run. */
  readonly result?: Json;
}

function textOr<Other>(value: Json | undefined, other: Other): string | Other {
  return typeof value === 'string' ? value : other;
}

/** VS Code's tools of MCP servers begin so. Copilot's runtime calls them `server-tool`. plugin/hook.sh knows this too. */
function mayBeOfServer(id: string): boolean {
  return id.startsWith('mcp_') || id.includes('-');
}

/** Undefined for an event that is about no call, or a call to one of the agent's own tools. Throws for what is no event. */
export function readHookCall(text: string): HookCall | undefined {
  const payload: unknown = JSON.parse(text);
  if (!isJsonObject(payload)) throw new TypeError('It is no object.');
  const id = payload.tool_name ?? payload.toolName;
  const event = payload.hook_event_name ?? ('toolResult' in payload ? 'PostToolUse' : 'PreToolUse');
  if (event !== 'PreToolUse' && event !== 'PostToolUse') return undefined;
  if (typeof id !== 'string') throw new TypeError('It names no tool.');
  if (!mayBeOfServer(id)) return undefined;
  const input = payload.tool_input ?? payload.toolArgs ?? null;
  return {
    id,
    input: typeof input === 'string' ? (JSON.parse(input) as Json) : input,
    session: textOr(payload.session_id ?? payload.sessionId, ''),
    folder: textOr(payload.cwd, undefined),
    result:
      event === 'PostToolUse'
        ? (payload.tool_response ?? payload.tool_result ?? payload.toolResult ?? null)
        : undefined,
  };
}
