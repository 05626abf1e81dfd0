import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { jsonText } from '../core/encode/json';
import { UserError } from '../core/errors';
import { LIMITS } from '../core/limits';
import { AGENT_TOOLS, inputSchemaOf, runTool } from './catalogue';
import type { AgentContext, AgentTool } from './tool';

function definitionOf(tool: AgentTool): Tool {
  const { name, title, description, outputSchema, writes = false } = tool;
  const annotations = { readOnlyHint: !writes, destructiveHint: false, idempotentHint: !writes, openWorldHint: false };
  return {
    name,
    title,
    description,
    annotations,
    inputSchema: { ...inputSchemaOf(tool), type: 'object' },
    outputSchema: { ...outputSchema, type: 'object' },
  };
}

async function call(name: string, input: unknown, context: AgentContext): Promise<CallToolResult> {
  try {
    const result = await runTool(name, input, context);
    return { content: [{ type: 'text', text: jsonText(result, 0) }], structuredContent: result };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { content: [{ type: 'text', text: error.message }], isError: true };
  }
}

/** Speaks MCP on standard input and output until the input ends. */
export async function serve(context: AgentContext): Promise<void> {
  const sdk = await import('../host/sdk');
  const { server } = new sdk.McpServer({ name: 'toolvet', title: 'Toolvet', version }, { capabilities: { tools: {} } });
  server.setRequestHandler(sdk.ListToolsRequestSchema, () => ({ tools: AGENT_TOOLS.map(definitionOf) }));
  server.setRequestHandler(sdk.CallToolRequestSchema, ({ params }) => call(params.name, params.arguments, context));
  await server.connect(
    new sdk.StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LIMITS.guardedMessageBytes }),
  );
}
