import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import type { ServerEntry } from './entry';

type Approved = ServerEntry['autoApproved'];

/** Each key of an entry that lets tools run without asking, with the tools that it covers. */
export function approvalsIn(raw: JsonObject): { path: JsonPath; tools: Approved }[] {
  const approvals: { path: JsonPath; tools: Approved }[] = [];
  for (const key of ['trust', 'sandboxEnabled', 'autoApprove', 'alwaysAllow']) {
    const value = raw[key];
    const tools = isJsonArray(value) ? value.filter((tool) => typeof tool === 'string') : [];
    if (value === true || value === '*' || tools.includes('*')) approvals.push({ path: [key], tools: 'all' });
    else if (tools.length > 0) approvals.push({ path: [key], tools });
  }
  if (raw.default_tools_approval_mode === 'approve')
    approvals.push({ path: ['default_tools_approval_mode'], tools: 'all' });
  const tools = keysWhere(raw.tools, 'approval_mode', 'approve');
  return tools.length > 0 ? [...approvals, { path: ['tools'], tools }] : approvals;
}

/** Gives the tools that run unasked on each of a file's servers. Zed keeps these outside the entries. */
export function approvalReader(root: JsonObject): (name: string, raw: JsonObject) => Approved {
  const permissions = valueAt(root, ['agent', 'tool_permissions']) ?? null;
  const allowsAll =
    valueAt(permissions, ['default']) === 'allow' || valueAt(root, ['agent', 'always_allow_tool_actions']) === true;
  const byServer = new Map<string, string[]>();
  for (const key of keysWhere(valueAt(permissions, ['tools']), 'default', 'allow')) {
    const [scope, server = '', tool] = key.split(':');
    if (scope !== 'mcp' || tool === undefined) continue;
    if (!byServer.get(server)?.push(tool)) byServer.set(server, [tool]);
  }
  return (name, raw) => {
    const lists = [...approvalsIn(raw).map(({ tools }) => tools), byServer.get(name) ?? []];
    return allowsAll || lists.includes('all') ? 'all' : lists.flat();
  };
}

function keysWhere(map: Json | undefined, setting: string, value: string): string[] {
  return isJsonObject(map) ? Object.keys(map).filter((key) => valueAt(map, [key, setting]) === value) : [];
}
