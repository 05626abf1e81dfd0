// Drives VS Code's own MCP client, as its agent would.
import * as vscode from 'vscode';
import { scriptedServer, type Script } from '../../support/servers';
import { CONFIG, reset, rows, until, write } from './inside';

export const heldTools = () => vscode.lm.tools.filter(({ tags }) => tags.includes('mcp'));
export const held = (name: string) => heldTools().find((tool) => tool.name.endsWith(`_${name}`));

/** For `beforeEach`: also waits until the editor has let go of the last test's tools. */
export async function resetClient() {
  await reset();
  await until(
    async () => heldTools().length === 0 && (await rows()).every(({ context }) => !context.startsWith('server')),
  );
}

/** A server whose key and own name are `name`. The editor caches tools by that key, so each test takes a new one. */
export async function configured(name: string, script: Script) {
  const server = scriptedServer({ serverInfo: { name, version: '1.0.0' }, ...script });
  await write({ [CONFIG]: { servers: { [name]: server.entry } } });
  return server;
}

/** The editor takes a moment to notice its config, and says nothing until it has. */
export async function startInEditor(name: string, isUp: () => unknown) {
  await until(async () => {
    await vscode.commands.executeCommand('workbench.mcp.startServer', `mcp.config.ws0.${name}`, {
      waitForLiveTools: true,
    });
    return isUp();
  });
}

export async function stopInEditor(name: string) {
  await vscode.commands.executeCommand('workbench.mcp.stopServer', `mcp.config.ws0.${name}`);
}

/** The text of the result, or of the error. */
export async function invoke(id: string, input: object = {}) {
  try {
    const { content } = await vscode.lm.invokeTool(id, { input, toolInvocationToken: undefined });
    return content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
  } catch (error) {
    return String(error);
  }
}
