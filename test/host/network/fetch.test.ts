import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import path from 'node:path';
import { maySendTo } from '../../../src/host/network/addresses';
import { scanJson, toolvet } from '../../support/cli';
import { closeGuards, POISON, project } from '../../support/guard';
import { httpServer, mcpHandler, portOf } from '../../support/http-server';
import { scratch } from '../../support/scratch';
import { tool } from '../../support/servers';

describe('the way out to the network', () => {
  const folder = scratch();
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(folder, name));
  const proxied: string[] = [];
  let proxy: string;
  let tlsPort: number;

  before(async () => {
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mcp.test -addext';
    execFileSync(
      'openssl',
      [...request.split(' '), 'subjectAltName=DNS:mcp.test,IP:127.0.0.1', '-keyout', key, '-out', cert],
      { stdio: 'ignore' },
    );
    tlsPort = await portOf(createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, mcpHandler()));
    // It answers plain requests itself, and leads every tunnel to the server above.
    const server = createServer(mcpHandler(({ request }) => void proxied.push(request.url!))).on(
      'connect',
      ({ url }, socket) => {
        proxied.push(url!);
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        socket
          .on('error', () => {})
          .pipe(connect(tlsPort, '127.0.0.1').on('error', () => {}))
          .pipe(socket);
      },
    );
    proxy = `http://127.0.0.1:${await portOf(server)}`;
  });
  beforeEach(() => (proxied.length = 0));
  afterEach(closeGuards);

  const toolsAt = async (url: string, env: Record<string, string>) => {
    const { servers, gaps } = await scanJson([url], { env });
    return gaps[0]?.reason ?? servers[0].tools;
  };

  it('leads a scan, a guard and Jira through the proxy', async () => {
    const env = { HTTPS_PROXY: proxy, SSL_CERT_FILE: cert };
    assert.equal(await toolsAt('https://mcp.test/mcp', env), 1);
    const client = project().start(['--name', 's', '--url', 'https://mcp.test/mcp'], env);
    await client.initialize();
    assert.deepEqual(await client.names(), ['a']);
    const jira = {
      TOOLVET_JIRA_SITE: 'https://mcp.test',
      TOOLVET_JIRA_PROJECT: 'S',
      TOOLVET_JIRA_EMAIL: 'e',
      TOOLVET_JIRA_TOKEN: 't',
    };
    const cwd = scratch({ 'a.json': [tool('a', POISON)] });
    const { stderr } = await toolvet(['file-issues', 'a.json', '--send'], { cwd, env: { ...env, ...jira } });
    assert.match(stderr, /Is this a Jira Cloud site/);
    assert.deepEqual([...new Set(proxied)], ['mcp.test:443']);
  });

  it('sends plain HTTP to a proxy that is named without a scheme, and never loopback', async () => {
    const env = { http_proxy: proxy.replace('http://', '') };
    assert.equal(await toolsAt((await httpServer()).url, env), 1);
    assert.deepEqual(proxied, []);
    assert.equal(await toolsAt('http://mcp.test/mcp', env), 1);
    assert.equal(proxied[0], 'http://mcp.test/mcp');
  });

  it('trusts a private authority only where it is installed or named', async () => {
    const url = `https://127.0.0.1:${tlsPort}/mcp`;
    const environments: Record<string, string>[] = [{}, { NODE_EXTRA_CA_CERTS: cert }, { SSL_CERT_DIR: folder }];
    const [unknown, ...known] = await Promise.all(environments.map((env) => toolsAt(url, env)));
    assert.match(unknown, /self-signed certificate.*NODE_EXTRA_CA_CERTS/);
    assert.deepEqual(known, [1, 1]);
  });

  it('does not let a server send us in the clear, or inward', () => {
    const may = (url: string) => maySendTo(new URL('https://mcp.test'), new URL(url));
    assert.ok(may('https://login.test'));
    const unsafe = [
      'http://login.test',
      'https://localhost.',
      'https://[::ffff:127.0.0.1]',
      'https://0',
      'https://10.0.0.1',
    ];
    assert.deepEqual(unsafe.filter(may), []);
  });
});
