// A model endpoint that real agents accept: chat completions, OpenAI's Responses, and Gemini. It does what a script says.
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface OfferedTool {
  name: string;
  description?: string;
  /** Codex groups a server's tools under one. */
  namespace?: string;
}

export interface ModelRequest {
  /** All that the model was sent, as JSON. */
  body: string;
  tools: OfferedTool[];
}

/** Agents put the server's name before a tool's, so `tool` is how the name ends. */
export interface ScriptedCall {
  tool: string;
  input: object;
}

interface Reply {
  id: string;
  call?: OfferedTool & { input: object };
}

interface Declared extends OfferedTool {
  function?: OfferedTool;
  tools?: OfferedTool[];
  functionDeclarations?: OfferedTool[];
}

const LAST_WORD = 'done';

function offeredIn(declared: Declared[] = []): OfferedTool[] {
  return declared
    .flatMap(
      (one) =>
        one.functionDeclarations ?? one.tools?.map((tool) => ({ ...tool, namespace: one.name })) ?? one.function ?? one,
    )
    .filter(({ name }) => name);
}

function sendEvents(response: ServerResponse, events: (string | { type?: string; [key: string]: unknown })[]) {
  const lines = events.map((event) =>
    typeof event === 'string'
      ? `data: ${event}`
      : `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}`,
  );
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`${lines.join('\n\n')}\n\n`);
}

function sendJson(response: ServerResponse, body: object) {
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function completion(response: ServerResponse, { id, call }: Reply, streams: boolean) {
  const asked = call && {
    index: 0,
    id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.input) },
  };
  const message = { role: 'assistant', ...(asked ? { tool_calls: [asked] } : { content: LAST_WORD }) };
  const choice = { index: 0, finish_reason: call ? 'tool_calls' : 'stop' };
  const base = {
    id,
    model: 'stand-in',
    created: 1,
    usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 },
  };
  if (!streams) return sendJson(response, { ...base, choices: [{ ...choice, message }] });
  sendEvents(response, [
    { ...base, object: 'chat.completion.chunk', choices: [{ ...choice, delta: message }] },
    '[DONE]',
  ]);
}

function responses(response: ServerResponse, { id, call }: Reply) {
  const item = call
    ? {
        type: 'function_call',
        call_id: id,
        name: call.name,
        namespace: call.namespace,
        arguments: JSON.stringify(call.input),
      }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: LAST_WORD }] };
  sendEvents(response, [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id } },
  ]);
}

function gemini(response: ServerResponse, { call }: Reply, streams: boolean) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: LAST_WORD };
  const reply = { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] };
  return streams ? sendEvents(response, [reply]) : sendJson(response, reply);
}

/** It makes the next of `calls` whenever that tool is offered, and otherwise ends the turn. More can be pushed later. */
export async function standInModel(calls: ScriptedCall[] = []) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (request, response) => {
    const [url, body] = [request.url ?? '', await text(request)];
    if (request.method !== 'POST' || !/completions|responses|generateContent/i.test(url))
      return void response.writeHead(404).end('{}');
    const { tools: declared, stream } = JSON.parse(body);
    const tools = offeredIn(declared);
    const offered = tools.find(({ name }) => calls[0] && name.endsWith(calls[0].tool));
    const reply = {
      id: `call_${requests.push({ body, tools })}`,
      call: offered && { ...offered, input: calls.shift()!.input },
    };
    if (url.includes('completions')) completion(response, reply, stream === true);
    else if (url.includes('responses')) responses(response, reply);
    else gemini(response, reply, url.includes('stream'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    /** With no path. Chat completions are at `/v1/chat/completions`. */
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    requests,
    close: () => void server.close().closeAllConnections(),
  };
}
