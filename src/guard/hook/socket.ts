import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { createInterface } from 'node:readline';

// Each window of the editor listens on a socket of its own, for lines of JSON. The extension host starts both hooks and
// guards, so they find it in their environment.

export const SOCKET_VARIABLE = 'TOOLVET_HOOK_SOCKET';
/** What plugin/hook.sh runs dist/hook.js with. */
export const RUNTIME_VARIABLE = 'TOOLVET_HOOK_RUNTIME';

/** Undefined in a process that no editor with Toolvet has started. */
export function connectToEditor(): Socket | undefined {
  const address = process.env[SOCKET_VARIABLE];
  return address ? connect(address) : undefined;
}

/** The editor's answer to a hook's payload. */
export async function askEditor(editor: Socket, payload: string): Promise<string> {
  editor.on('end', () => editor.destroy(new Error('The editor hung up.')));
  // In JSON a line break is only ever white space.
  editor.write(`${payload.replace(/[\n\r]/g, ' ')}\n`);
  const [answer] = (await once(createInterface({ input: editor }), 'line')) as [string];
  return answer;
}
