import type { ServerAudit } from '../../core/audit/audit';
import { toolNamed } from '../../core/calls/tool-use';
import { prefixFor, sureNameOf } from '../../core/listing/editor-ids';
import type { CalledTool } from './judge';
import { doubt } from './objections';

type Found = Omit<CalledTool, 'folders'>;

function foundIn(server: ServerAudit, id: string): Found[] {
  const prefixes = [prefixFor(server.name), `mcp__${server.name}__`, `${server.name.replace(/[^\w-]/g, '-')}-`];
  return prefixes
    .filter((prefix) => id.startsWith(prefix))
    .map((prefix) => {
      const name = id.slice(prefix.length);
      const tool = server.listing?.items.find(
        (item) => item.kind === 'tool' && sureNameOf(item.name) === sureNameOf(name),
      );
      return tool
        ? { server, tool, obstacles: [] }
        : {
            server,
            tool: toolNamed(name),
            obstacles: [doubt('This tool has no pin yet. "toolvet pin" makes one, and so does a scan in the editor.')],
          };
    });
}

/** For an agent whose own tools cannot be seen: the tool as its server's record last had it. */
export function recordedTool(id: string, servers: readonly ServerAudit[]): Found {
  const candidates = servers.filter(({ entry }) => !entry?.disabled).flatMap((server) => foundIn(server, id));
  const listed = candidates.filter(({ obstacles }) => obstacles.length === 0);
  // Of two servers with one name, the audit has the worse first.
  const found = listed[0] ?? candidates[0] ?? { tool: toolNamed(id), obstacles: [] };
  const unseen = doubt('The editor could not be asked whether this tool has changed.');
  return id.startsWith('mcp_') ? { ...found, obstacles: [unseen] } : found;
}
