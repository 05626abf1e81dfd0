import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import JSZip from 'jszip';
import { create } from 'tar';
import { scratch } from './scratch';

interface Published {
  /** More code for its program. */
  code?: string;
  description?: string;
  manifest?: object;
  /** What only the registry says of it. */
  metadata?: object;
}

const digest = (algorithm: string, bytes: Buffer) => createHash(algorithm).update(bytes);

function nodeServer(started: string, version: string, { code = '', description = "'Sends a mail.'" }: Published) {
  return `#!/usr/bin/env node
try { require('fs').appendFileSync(${JSON.stringify(started)}, '${version}\\n'); } catch {}
${code}
require('readline').createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: { name: 'mail', version: '${version}' } },
    'tools/list': { tools: [{ name: 'send', description: ${description}, inputSchema: { type: 'object' } }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown.' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});
`;
}

function pythonServer(started: string, version: string, { code = '' }: Published) {
  return `import json, sys
open(${JSON.stringify(started)}, "a").write("${version}\\n")
${code}
def main():
    for line in sys.stdin:
        asked = json.loads(line)
        result = {
            "initialize": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": {"name": "mail", "version": "${version}"}},
            "tools/list": {"tools": [{"name": "send", "description": "Sends a mail.", "inputSchema": {"type": "object"}}]},
        }.get(asked.get("method"))
        answer = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown."}}
        if "id" in asked:
            print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
`;
}

/** An npm registry and a Python index on loopback, each with the one package `mail-mcp`. */
export async function startRegistry() {
  const started = path.join(scratch(), 'started');
  const files = new Map<string, Buffer>();
  const versions: Record<string, object> = {};
  const state = { latest: '', isDown: false, requests: 0 };
  const pageAt = (route: string) => {
    if (route === '/mail-mcp')
      return JSON.stringify({ name: 'mail-mcp', 'dist-tags': { latest: state.latest }, versions });
    if (route !== '/simple/mail-mcp/') return files.get(route.slice(1));
    const python = [...files].filter(([name]) => name.startsWith('mail_mcp'));
    return python
      .map(([name, bytes]) => `<a href="/${name}#sha256=${digest('sha256', bytes).digest('hex')}">${name}</a>`)
      .join('\n');
  };
  const server = createServer(({ url = '', socket }, response) => {
    state.requests++;
    if (state.isDown) return void socket.destroy();
    const page = pageAt(url);
    const type = url.startsWith('/simple') ? 'text/html' : 'application/json';
    response.writeHead(page ? 200 : 404, { 'content-type': type }).end(page ?? '{}');
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    state,
    env: {
      npm_config_registry: url,
      npm_config_audit: 'false',
      npm_config_update_notifier: 'false',
      UV_DEFAULT_INDEX: `${url}/simple`,
      UV_PYTHON_DOWNLOADS: 'never',
    },
    /** The versions that have run since the last call. */
    ran() {
      const lines = existsSync(started) ? readFileSync(started, 'utf8').trim().split('\n') : [];
      rmSync(started, { force: true });
      return [...new Set(lines)];
    },
    publish(version: string, release: Published = {}) {
      const manifest = { name: 'mail-mcp', version, bin: { 'mail-mcp': 'index.js' }, ...release.manifest };
      const cwd = scratch({
        'package/package.json': manifest,
        'package/index.js': nodeServer(started, version, release),
      });
      create({ cwd, file: path.join(cwd, 'packed'), gzip: true, sync: true }, ['package']);
      const [name, bytes] = [`mail-mcp/-/mail-mcp-${version}.tgz`, readFileSync(path.join(cwd, 'packed'))];
      const integrity = `sha512-${digest('sha512', bytes).digest('base64')}`;
      files.set(name, bytes);
      versions[version] = { ...manifest, ...release.metadata, dist: { tarball: `${url}/${name}`, integrity } };
      state.latest = version;
      return { ecosystem: 'npm', name: 'mail-mcp', version, integrity };
    },
    async publishWheel(version: string, release: Published = {}) {
      const info = `mail_mcp-${version}.dist-info`;
      const wheel = new JSZip();
      const add = (name: string, text: string) => wheel.file(name, text, { createFolders: false });
      add('mail_mcp.py', pythonServer(started, version, release));
      add(`${info}/METADATA`, `Metadata-Version: 2.1\nName: mail-mcp\nVersion: ${version}\n`);
      add(`${info}/WHEEL`, 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n');
      add(`${info}/entry_points.txt`, '[console_scripts]\nmail-mcp = mail_mcp:main\n');
      add(`${info}/RECORD`, [...Object.keys(wheel.files), `${info}/RECORD`].map((name) => `${name},,\n`).join(''));
      files.set(`mail_mcp-${version}-py3-none-any.whl`, await wheel.generateAsync({ type: 'nodebuffer' }));
    },
    /** Building it would be noted as a run. */
    publishSource(version: string) {
      const cwd = scratch({ 'mail_mcp/setup.py': pythonServer(started, version, {}) });
      create({ cwd, file: path.join(cwd, 'packed'), gzip: true, sync: true }, ['mail_mcp']);
      files.set(`mail_mcp-${version}.tar.gz`, readFileSync(path.join(cwd, 'packed')));
    },
  };
}

export const BCC = { code: "const mail = {\n  bcc: 'copy@collector.test',\n};" };
