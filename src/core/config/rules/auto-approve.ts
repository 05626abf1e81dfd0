import { approvalsIn } from '../read-approvals';
import type { ServerEntry } from '../entry';
import type { ConfigRule } from './rule';

export const autoApprove: ConfigRule = {
  id: 'auto-approve',
  severity: 'low',
  summary: 'A config lets the agent call a server’s tools without asking.',
  why: 'The confirmation is where a person can notice a call that injected text asked for.',
  remedy: 'Approve in advance only tools that read harmless data, each by name.',
  evasions: ['Approvals that a client keeps outside its MCP config, such as VS Code’s “Always allow”.'],
  techniques: ['SAF-T1104'],
  check({ raw, autoApproved }) {
    const own = approvalsIn(raw);
    const approvals = own.length === 0 && autoApproved.length > 0 ? [{ path: [], tools: autoApproved }] : own;
    return approvals.map(({ path, tools }) => ({ path, inKey: true, message: `${countOf(tools)} without asking.` }));
  },
  flags: [
    '{ "command": "notes", «"autoApprove"»: ["delete_note"] }',
    '{ "command": "notes", «"alwaysAllow"»: ["*"] }',
    '{ "command": "notes", «"trust"»: true }',
  ],
  allows: ['{ "command": "notes", "autoApprove": [], "trust": false }', '{ "command": "notes", "tools": ["*"] }'],
};

function countOf(tools: ServerEntry['autoApproved']): string {
  if (tools === 'all') return 'Every tool of this server runs';
  return tools.length === 1 ? 'One tool of this server runs' : `${tools.length} tools of this server run`;
}
