import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import type { CodeServer } from './install';
import type { Profile } from './profile';

const QUIET_SERVER = ['--disable-telemetry', '--disable-update-check', '--disable-proxy', '--ignore-last-opened'];
const QUIET_BROWSER = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2',
];

/** Starts code-server on a loopback port, and signs a headless browser in to it. `flags` are the editor's own. */
export async function startCodeServer(editor: CodeServer, profile: Profile, flags: string[]) {
  const password = randomUUID();
  const config = path.join(profile.home, 'code-server.yaml');
  writeFileSync(config, `bind-addr: 127.0.0.1:0\nauth: password\npassword: ${password}\n`, { mode: 0o600 });
  const server = spawn(editor.node, [editor.entry, '--config', config, ...profile.args, ...QUIET_SERVER, ...flags], {
    env: { ...profile.env, EXTENSIONS_GALLERY: '{}' },
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stop = () =>
    void (server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL'));
  process.on('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const origin = await new Promise<URL>((resolve, reject) => {
    server.stdout.on('data', (data) => {
      const [, address] = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(data) ?? [];
      if (address) resolve(new URL(address));
    });
    server.on('exit', (code) => reject(new Error(`code-server ended with ${code}.`)));
  });

  const browser = await chromium.launch({ executablePath: editor.chromium, args: QUIET_BROWSER });
  const permissions = ['clipboard-read', 'clipboard-write'];
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: 'en-US', permissions });
  const page = await context.newPage();
  await page.request.post(new URL('login', origin).href, { form: { password }, maxRedirects: 0 });
  return {
    page,
    /** `payload` holds the paths that desktop VS Code takes as options. */
    async open(workspace: string, payload: Record<string, string> = {}) {
      const url = new URL(origin);
      url.searchParams.set(workspace.endsWith('.code-workspace') ? 'workspace' : 'folder', workspace);
      const uris = Object.entries(payload).map(([name, file]) => [name, `vscode-remote://${origin.host}${file}`]);
      if (uris.length > 0) url.searchParams.set('payload', JSON.stringify(uris));
      await page.goto(url.href, { timeout: 180_000 });
    },
    async close() {
      await browser.close();
      const ended = once(server, 'exit');
      stop();
      process.off('exit', stop);
      await ended;
    },
  };
}
