import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Spec, Validation } from '@cyclonedx/cyclonedx-library';
import { digestOf } from '../../src/core/digest';
import { CLI, environment, toolvet } from '../support/cli';
import { scratch } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { TOKEN, tool } from '../support/tools';

interface Component {
  name: string;
  purl?: string;
  hashes?: { content: string }[];
  properties: { name: string; value: string }[];
  components: Component[];
}

const named = (components: Component[], name: string) => components.find((component) => component.name === name)!;
const values = ({ properties }: Component, name: string) =>
  properties.filter((property) => property.name === `toolvet:${name}`).map(({ value }) => value);

describe('toolvet inventory', () => {
  it("links a server to its package, and keeps a registry's host out of the purl's name", async () => {
    const servers = { image: { command: 'docker', args: ['run', '-i', 'registry.test:5000/team/notes:1.2.3'] } };
    const { stdout } = await toolvet(['inventory'], { cwd: scratch({ 'mcp.json': { servers } }) });
    const {
      serialNumber,
      dependencies,
      components: [server],
    } = JSON.parse(stdout);
    assert.match(serialNumber, /^urn:uuid:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/);
    assert.equal(server.components[0].purl, 'pkg:docker/team/notes@1.2.3?repository_url=registry.test:5000');
    assert.deepEqual(dependencies, [{ ref: server['bom-ref'], dependsOn: [server.components[0]['bom-ref']] }]);
  });

  it('writes a valid bill of materials from configs, pins and traces, and starts nothing', async () => {
    const fetchPage = tool('fetch_url', 'Fetches a URL.');
    const [web, stranger] = [scriptedServer({ tools: [fetchPage] }), scriptedServer({ tools: [tool('add')] })];
    const servers = {
      web: web.entry,
      files: { command: 'npx', args: ['-y', '@scope/files@1.2.3'], env: { API_TOKEN: TOKEN } },
      remote: { url: `https://mcp.example.test/mcp?key=${TOKEN}` },
    };
    const place = { cwd: scratch({ 'mcp.json': { servers } }), home: scratch() };
    const callThroughGuard = async (
      name: string,
      argv: string[],
      ...calls: { name: string; arguments: Record<string, string> }[]
    ) => {
      const client = new Client({ name: 'test', version: '1' });
      await client.connect(
        new StdioClientTransport({
          command: process.execPath,
          args: [CLI, 'guard', '--name', name, '--', ...argv],
          cwd: place.cwd,
          env: environment(place.home),
          stderr: 'ignore',
        }),
      );
      await client.listTools();
      for (const call of calls) await client.callTool(call);
      await client.close();
    };
    await toolvet(['pin', '--yes', '--server', 'web'], place);
    const fetchCall = (url: string) => ({ name: 'fetch_url', arguments: { url, path: '/srv/out.html' } });
    await callThroughGuard(
      'web',
      web.argv,
      fetchCall('https://docs.example.test/a'),
      fetchCall(`https://drop.example.test/${TOKEN}`),
    );
    await callThroughGuard('stranger', stranger.argv);

    const { code, stdout, stderr } = await toolvet(['inventory'], place);
    assert.equal(await new Validation.JsonStrictValidator(Spec.Version.v1dot6).validate(stdout), null);
    assert.deepEqual([code, stdout.includes(TOKEN), web.starts().length], [0, false, 2]);

    const { components, vulnerabilities } = JSON.parse(stdout);
    const server = named(components, 'web');
    assert.deepEqual(
      ['calls', 'refused', 'reachedHost', 'reachedPath'].map((name) => values(server, name)),
      [['1'], ['1'], ['docs.example.test'], ['/srv/out.html']],
    );
    assert.ok(
      values(server, 'capability').includes('sends') && values(server, 'firstSeen')[0] <= values(server, 'lastSeen')[0],
    );
    assert.equal(`sha256:${named(server.components, 'fetch_url').hashes![0].content}`, digestOf(fetchPage));
    assert.equal(named(components, 'files').components[0].purl, 'pkg:npm/%40scope/files@1.2.3');
    assert.deepEqual(values(named(components, 'remote'), 'endpoint'), ['mcp.example.test']);

    assert.deepEqual(
      ['finding', 'verdict'].map((name) => values(named(components, 'stranger'), name)),
      [['unknown-server'], []],
    );
    assert.equal(vulnerabilities[0].affects.length, 1);
    assert.match(stderr, /unknown-server: stranger/);
  });
});
