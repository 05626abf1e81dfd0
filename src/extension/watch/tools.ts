import * as vscode from 'vscode';

export type EditorTool = Pick<vscode.LanguageModelToolInformation, 'name' | 'description' | 'inputSchema'>;

/** The editor replaces a schema's object whenever it sends the list, so comparing references misses nothing. */
function isSame(tool: EditorTool, other: EditorTool | undefined): boolean {
  return tool.name === other?.name && tool.description === other.description && tool.inputSchema === other.inputSchema;
}

/** The editor's MCP tools. It returns `last` itself unless they may have changed. */
export function editorTools(last: readonly EditorTool[]): readonly EditorTool[] {
  const tools = vscode.lm.tools.filter(({ name, tags }) => name.startsWith('mcp_') && tags.includes('mcp'));
  if (tools.length === last.length && tools.every((tool, index) => isSame(tool, last[index]))) return last;
  return tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
}
