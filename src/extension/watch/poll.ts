import * as vscode from 'vscode';

const POLL_MS = 400;

export type EditorTool = Pick<vscode.LanguageModelToolInformation, 'name' | 'description' | 'inputSchema'>;

/** The editor replaces a schema's object whenever it sends the list, so comparing references misses nothing. */
function isSame(tool: EditorTool, other: EditorTool | undefined): boolean {
  return tool.name === other?.name && tool.description === other.description && tool.inputSchema === other.inputSchema;
}

/** Calls `onChange` whenever the editor's MCP tools may have changed. It has no event for that. */
export function pollTools(onChange: (tools: readonly EditorTool[]) => void): vscode.Disposable {
  let last: readonly EditorTool[] = [];
  const look = (): void => {
    const tools = vscode.lm.tools.filter(({ name, tags }) => name.startsWith('mcp_') && tags.includes('mcp'));
    if (tools.length === last.length && tools.every((tool, index) => isSame(tool, last[index]))) return;
    last = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    onChange(last);
  };
  const timer = setInterval(look, POLL_MS);
  return new vscode.Disposable(() => clearInterval(timer));
}
