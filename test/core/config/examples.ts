import assert from 'node:assert/strict';
import type { ConfigFile } from '../../../src/core/config/entry';
import { readConfig } from '../../../src/core/config/read';
import type { Span } from '../../../src/core/text/span';

export const SECRET = ['k7Qp', '2mX9', 'vL4t', 'R8wz'].join('');
export const LAUNCHER = '${userHome}/.toolvet/bin/toolvet';

/** Reads `content` as a file of the project in /project. */
export function read(content: unknown, name = '.vscode/mcp.json') {
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2);
  return readConfig(text, { path: `/project/${name}`, level: 'project', folder: '/project' }, []);
}

export function onlyServer(file: ConfigFile) {
  assert.deepEqual(file.problems, []);
  assert.equal(file.servers.length, 1);
  return file.servers[0]!;
}

/** The entry of a server named `notes`. */
export function entryOf(raw: object, name?: string) {
  return onlyServer(read({ [name === undefined ? 'servers' : 'mcpServers']: { notes: raw } }, name));
}

export function textAt({ text }: { text: string }, { start, end }: Span) {
  return text.slice(start, end);
}
