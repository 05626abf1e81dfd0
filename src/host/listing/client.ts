import { pathToFileURL } from 'node:url';
import { basename } from 'node:path';
import type { JsonObject } from '../../core/json';
import { errorReply, META, METHOD_NOT_FOUND, type RequestId } from '../wire/rpc';

export type ClientInfo = { readonly name: string; readonly version: string };

/** Servers vary their lists by client, so a scan introduces itself as the editor whose agent will get them. */
export const DEFAULT_CLIENT: ClientInfo = { name: 'Visual Studio Code', version: '1.105.0' };

export const STATELESS_REVISION = '2026-07-28';

const CAPABILITIES = {
  roots: { listChanged: true },
  sampling: {},
  elicitation: { form: {}, url: {} },
  tasks: { list: {}, cancel: {}, requests: { sampling: { createMessage: {} }, elicitation: { create: {} } } },
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};

export function initializeParams(client: ClientInfo): JsonObject {
  return { protocolVersion: '2025-11-25', capabilities: CAPABILITIES, clientInfo: client };
}

export function statelessParams(client: ClientInfo): JsonObject {
  return {
    _meta: {
      [META.protocolVersion]: STATELESS_REVISION,
      [META.clientCapabilities]: CAPABILITIES,
      [META.clientInfo]: client,
    },
  };
}

/** Our reply to a server's request. A scan has no model to sample and no user to ask. */
export function replyTo(id: RequestId, method: string, folders: readonly string[]): JsonObject {
  const reply = (result: JsonObject): JsonObject => ({ jsonrpc: '2.0', id, result });
  switch (method) {
    case 'ping':
      return reply({});
    case 'roots/list':
      return reply({ roots: folders.map((folder) => ({ uri: pathToFileURL(folder).href, name: basename(folder) })) });
    case 'elicitation/create':
      return reply({ action: 'decline' });
    case 'sampling/createMessage':
      return errorReply(id, -1, 'The user declined the request.');
    default:
      return errorReply(id, METHOD_NOT_FOUND, 'Method not found');
  }
}
