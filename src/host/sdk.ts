// The SDK is the heaviest thing we ship, so the build gives this file a bundle of its own. Load it with `import()`,
// and keep it to re-exports: any code of ours in here would exist twice at run time.
export {
  buildDiscoveryUrls,
  discoverOAuthProtectedResourceMetadata,
  exchangeAuthorization,
  refreshAuthorization,
  registerClient,
  startAuthorization,
} from '@modelcontextprotocol/sdk/client/auth.js';
export { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
export { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
export { OAuthMetadataSchema } from '@modelcontextprotocol/sdk/shared/auth.js';
export { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
