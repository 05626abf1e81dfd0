// The SDK is the heaviest thing we ship, so the build gives this file a bundle of its own. Load it with `import()`,
// and keep it to re-exports: any code of ours in here would exist twice at run time.
export { auth, extractWWWAuthenticateParams } from '@modelcontextprotocol/sdk/client/auth.js';
export { SSEClientTransport, SseError } from '@modelcontextprotocol/sdk/client/sse.js';
export { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
export { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
export { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
export { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
