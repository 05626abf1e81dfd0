import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { closeGuards, POISON, project, TOKEN, type Message } from '../support/guard';
import { scriptedServer, tool } from '../support/servers';

const logOf = (home: string, name = 'events.jsonl') => path.join(home, '.toolvet', name);

/** Gives the events that are new since it was last called. */
function reader(home: string) {
  let seen = 0;
  return (): Message[] => {
    const lines = readFileSync(logOf(home), 'utf8').split('\n').slice(seen, -1);
    seen += lines.length;
    return lines.map((line) => JSON.parse(line));
  };
}
const actionsOf = (events: Message[]) => events.map(({ event }) => event.action);

describe('the event log', () => {
  afterEach(closeGuards);

  it('tells each scan, a finding and a change once, and each decision', async () => {
    const server = scriptedServer({ tools: [tool('a'), tool('bad', POISON)] });
    const user = project({ '.vscode/mcp.json': { servers: { s: server.entry } } });
    const next = reader(user.home);
    const after = async (args: string, input?: string) => (await user.run(args.split(' '), input), next());
    assert.deepEqual(actionsOf(await after('pin --yes')), ['scan', 'finding', 'pinned']);
    assert.deepEqual(actionsOf(await after('scan --yes')), ['scan']);
    server.change({ tools: [tool('a', 'Other.'), tool('bad', POISON)] });
    const changed = await after('scan --yes');
    assert.deepEqual([actionsOf(changed), changed[0].toolvet.state.pending], [['scan', 'change'], 1]);
    const approved = await after('review --yes', 'y\n');
    assert.ok(actionsOf(approved).includes('change-approved'));
    assert.equal(approved.at(-1).toolvet.state.pending, 0);
    const guarded = await after('protect --yes');
    assert.deepEqual([actionsOf(guarded), guarded[1].toolvet.state.guarded], [['protected', 'state'], true]);
  });

  it('names the machine, user, client, server, package and version, and no secret', async () => {
    const mail = { command: 'npx', args: ['-y', 'mail-mcp@1.0.16', '--token', TOKEN] };
    const user = project({
      '.cursor/mcp.json': { mcpServers: { mail, [`x\n${TOKEN}`]: { url: `https://u:pw1@a.test/s/${TOKEN}` } } },
    });
    await user.run(['scan', '--offline']);
    const events = reader(user.home)();
    const event = events.find(({ toolvet }) => toolvet.server.name === 'mail');
    assert.deepEqual(
      [event.version, event.toolvet.client, event.package],
      [1, 'cursor', { type: 'npm', name: 'mail-mcp', version: '1.0.16' }],
    );
    assert.ok(event.host.name && event.user.name && event.agent.version && Date.parse(event['@timestamp']));
    assert.doesNotMatch(JSON.stringify(events), new RegExp(`${TOKEN}|pw1`));
    assert.equal(statSync(logOf(user.home)).mode & 0o777, 0o600);
  });

  it('hears from a guard alone', async () => {
    const [user, server] = [project(), scriptedServer({ tools: [tool('read'), tool('bad', POISON)] })];
    const client = await user.guard(server);
    await client.names();
    await client.call('read', { note: TOKEN });
    await client.close();
    await user.run(['review'], '\na\n');
    const events = reader(user.home)();
    assert.deepEqual(actionsOf(events).sort(), ['allowance-given', 'call-refused', 'finding', 'state']);
    assert.ok(!JSON.stringify(events).includes(TOKEN));
  });

  it('does not say that a guard which only observes has stopped anything', async () => {
    const user = project();
    const client = await user.guard(scriptedServer({ tools: [tool('read')] }), '--observe');
    await client.call('read', { note: TOKEN });
    await client.close();
    assert.deepEqual(actionsOf(reader(user.home)()).sort(), ['call-observed', 'call-observed', 'state']);
  });

  it('is rotated once by writers that run together, and stops nothing if it cannot be written', async () => {
    const user = project({ 'mcp.json': { servers: { s: { command: 'notes' } } } });
    mkdirSync(logOf(user.home, ''));
    writeFileSync(logOf(user.home), Buffer.alloc(10 * 1024 * 1024, '\n'));
    await Promise.all([1, 2, 3].map(() => user.run(['scan', '--offline'])));
    assert.deepEqual(
      [actionsOf(reader(user.home)()), statSync(logOf(user.home, 'events.1.jsonl')).size],
      [['scan', 'scan', 'scan'], 10 * 1024 * 1024],
    );

    const other = project({ 'mcp.json': { servers: { s: { command: 'notes' } } } });
    mkdirSync(logOf(other.home), { recursive: true });
    const { code, stderr } = await other.run(['scan', '--offline']);
    assert.deepEqual([code, /Events are not logged/.test(stderr)], [0, true]);
  });
});
