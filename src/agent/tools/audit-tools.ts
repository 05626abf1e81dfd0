import { auditServers } from '../../core/audit/audit-servers';
import { parseJsonc } from '../../core/config/jsonc';
import { UserError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { readSavedListing } from '../../core/listing/saved';
import { modelName } from '../../core/report/for-model';
import { today } from '../../host/today';
import {
  MOST_LISTED,
  SERVER_FINDINGS_SCHEMA,
  SERVER_PROPERTIES,
  serverFindings,
  serverNamed,
  serverSummary,
} from '../summaries';
import { COUNT, defineTool, listSchema, objectSchema, TEXT } from '../tool';

export const scanTools = defineTool({
  name: 'scan_tools',
  title: 'Scan MCP tool definitions',
  description:
    'Checks a list of MCP tool definitions for tool poisoning, and for names that imitate those of known servers. Returns a verdict, a risk score and findings.',
  arguments: {
    listing: {
      description: 'The JSON text of a tools list: a tools/list reply, an array of tools, or one tool.',
      maxLength: LIMITS.documentBytes,
      isJson: true,
    },
    name: { description: 'A name for the server that offers these tools.', optional: true, maxLength: 200 },
  },
  outputSchema: SERVER_FINDINGS_SCHEMA,
  async run({ listing: text, name = 'listing' }, context) {
    const { root, error } = parseJsonc(text);
    const listing = readSavedListing(root);
    if (!listing)
      throw new UserError(`"listing" is not the JSON text of a tools list. ${error?.message ?? ''}`.trimEnd());
    const { servers: known } = await context.audit();
    const { servers } = auditServers([{ id: 'scan_tools', name, source: '', listing }], { today: today(), known });
    return serverFindings(serverNamed(servers, name));
  },
});

export const listServers = defineTool({
  name: 'list_servers',
  title: 'List known MCP servers',
  description:
    'Lists the MCP servers that Toolvet knows, by risk, with the changes that wait for review. It reports what is on record and starts no server.',
  arguments: {},
  outputSchema: objectSchema({
    servers: listSchema(
      objectSchema({
        ...SERVER_PROPERTIES,
        pendingChanges: listSchema(objectSchema({ kind: TEXT, item: TEXT, change: TEXT, aspects: listSchema(TEXT) })),
      }),
    ),
    gaps: { ...COUNT, description: 'How many servers or config files could not be checked.' },
  }),
  async run(_values, context) {
    const { servers, gaps } = await context.audit();
    return {
      servers: servers.map((server) => ({
        ...serverSummary(server),
        pendingChanges: server.changes
          .slice(0, MOST_LISTED)
          .map(({ item, is, aspects }) => ({ kind: item.kind, item: modelName(item.name), change: is, aspects })),
      })),
      gaps: gaps.length,
    };
  },
});

export const getFindings = defineTool({
  name: 'get_findings',
  title: 'Get the findings of an MCP server',
  description: 'Returns the findings of one known MCP server, worst first, each with its rule, place and remedy.',
  arguments: { server: { description: 'The name of the server, as list_servers gives it.', maxLength: 1000 } },
  outputSchema: SERVER_FINDINGS_SCHEMA,
  run: async ({ server }, context) => serverFindings(serverNamed((await context.audit()).servers, server)),
});
