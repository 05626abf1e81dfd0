import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { recordedAudit } from '../../src/cli/scan/recorded-audit';
import { runScan } from '../../src/cli/scan/run';
import type { ServerAudit } from '../../src/core/audit/audit';
import type { Change } from '../../src/core/trust/compare';
import { approveShown } from '../../src/extension/worker/features/review';
import { findServer } from '../../src/guard/find-server';
import { Relay } from '../../src/guard/relay/relay';
import { writePins } from '../../src/host/pin';
import { planRewrite, textAfter } from '../../src/host/protect';
import { approveChanges } from '../../src/host/trust/actions';
import { fuzzOptions } from '../support/fuzz';
import type { Message } from '../support/guard';
import { scratch } from '../support/scratch';
import { actAs, openWindow, type TestWindow } from '../support/window';

// One server with up to three tools, each in one of three versions. The model is what a person would say is true of it.
const NAMES = ['add', 'join', 'sort'];
type Versions = Record<string, number | undefined>;

let offered: Versions = {};
let replies = 0;

/** As a Python server does, it gives `required` in another order each time. */
function toolsOf(versions: Versions) {
  const required = ++replies % 2 ? ['a', 'b'] : ['b', 'a'];
  return NAMES.filter((name) => versions[name] !== undefined).map((name) => ({
    name,
    description: `Works on two values, version ${versions[name]}.`,
    inputSchema: { type: 'object', properties: { a: {}, b: {} }, required },
    annotations: { readOnlyHint: true },
  }));
}

function replyTo({ id, method }: { id?: number; method: string }) {
  const greeting = {
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'own', version: '1' },
  };
  const result = method === 'initialize' ? greeting : method === 'tools/list' ? { tools: toolsOf(offered) } : undefined;
  return { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'No such method' } }) };
}

const http = createServer(async (request, response) => {
  const message = request.method === 'POST' && ((await json(request)) as { id?: number; method: string });
  if (!message || message.id === undefined) response.writeHead(message ? 202 : 405).end();
  else response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(replyTo(message)));
});
const url = () => `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;

const differing = (a: Versions, b: Versions) => NAMES.filter((name) => a[name] !== b[name]);
const versionOf = ({ item }: Change) => Number(/version (\d)/.exec(JSON.stringify(item.definition))![1]);
const pendingOf = ({ changes }: ServerAudit) =>
  changes
    .filter(({ against }) => against === 'pins')
    .map((change) => `${change.item.name} ${change.is} ${versionOf(change)}`)
    .sort();

class World {
  readonly folder = scratch({ '.vscode/mcp.json': { servers: { calc: { type: 'http', url: url() } } } });
  readonly home = scratch();
  window!: TestWindow;
  /** What the user trusts, what the team has pinned, and what VS Code and the last listing had. */
  trusted?: Versions;
  locked?: Versions;
  held?: Versions;
  listed?: Versions;

  private scanned = async (offline: boolean, purpose?: 'pin') =>
    (await runScan({ paths: [], command: [], timeout: 30, yes: true, offline }, purpose)).audit.servers[0];

  private sees(how: 'held' | 'listed') {
    if (how === 'listed' || Object.values(offered).some((version) => version !== undefined))
      this.trusted ??= { ...(this.locked ?? offered) };
    this[how] = { ...offered };
  }

  private approved(changes: readonly Change[]) {
    for (const change of changes) {
      if (change.item.viewOnly && this.listed?.[change.item.name] === this.trusted![change.item.name])
        this.listed = undefined;
      this.trusted![change.item.name] = change.is === 'removed' ? undefined : versionOf(change);
    }
  }

  async scan() {
    const server = await this.scanned(false);
    if (this.trusted) this.sees('listed');
    else assert.equal(server.record, undefined, 'a scan begins no baseline');
  }

  async rescan() {
    await this.window.run('rescanAll');
    this.sees('listed');
  }

  async watch() {
    await this.window.hold({ calc: toolsOf(offered) });
    this.sees('held');
  }

  async guard() {
    const identity = { name: 'calc', folder: this.folder };
    const server = findServer(identity, { transport: 'http', url: url(), headers: {}, secrets: [] });
    const toClient: Message[] = [];
    const relay: Relay = new Relay(
      { identity, server, observe: false, secrets: [] },
      {
        toClient: (line) => void toClient.push(JSON.parse(line.toString())),
        toServer: (line) =>
          relay.fromServer.line(Buffer.from(`${JSON.stringify(replyTo(JSON.parse(line.toString())))}\n`)),
        holdOutput() {},
        warn() {},
        log() {},
      },
    );
    for (const [id, method] of ['initialize', 'tools/list'].entries())
      relay.fromClient.line(Buffer.from(`${JSON.stringify({ jsonrpc: '2.0', id, method })}\n`));
    await relay.finish();
    this.sees('listed');
    const passed = NAMES.filter((name) => offered[name] !== undefined && offered[name] === this.trusted![name]);
    assert.deepEqual(
      toClient[1].result.tools.map(({ name }: Message) => name),
      passed,
    );
  }

  async toggleGuard() {
    const { entry } = this.window.server('calc');
    const {
      files: [plan],
    } = await planRewrite([entry!], entry!.guard ? 'unprotect' : 'protect', (file) => readFileSync(file, 'utf8'));
    writeFileSync(entry!.file.path, textAfter(plan));
  }

  /** Of two waiting texts of one tool, a person approves one. */
  private toApprove = ({ changes }: ServerAudit) => [
    ...new Map(
      changes.filter(({ against }) => against === 'pins').map((change) => [change.item.name, change]),
    ).values(),
  ];

  async approveInEditor() {
    const server = this.window.server('calc');
    await approveShown(this.window.services, server, this.toApprove(server));
    this.approved(this.toApprove(server));
  }

  async approveOneInTerminal() {
    const [server] = (await recordedAudit({ everywhere: true })).servers;
    await approveChanges(server, this.toApprove(server).slice(0, 1));
    this.approved(this.toApprove(server).slice(0, 1));
  }

  async pin() {
    await writePins(path.join(this.folder, 'toolvet.lock'), [await this.scanned(false, 'pin')]);
    // A listing cannot show the removal of a tool that only VS Code has told of, and still holds.
    const partial = this.window.server('calc').record?.baseline.pins.filter(({ viewOnly, match }) => viewOnly ?? match);
    const kept = (partial ?? []).filter(({ name }) => !offered[name] && this.held?.[name]);
    this.trusted = { ...offered, ...Object.fromEntries(kept.map(({ name }) => [name, this.trusted![name]])) };
    [this.locked, this.listed] = [{ ...offered }, { ...offered }];
  }

  async pull(theirs: Versions) {
    const [ours, undo] = [offered, actAs(scratch(), this.folder)];
    offered = theirs;
    await writePins(path.join(this.folder, 'toolvet.lock'), [await this.scanned(false, 'pin')]).finally(undo);
    [offered, this.locked] = [ours, theirs];
  }

  async restart() {
    await this.window.close();
    this.window = await openWindow(this.folder, this.window.storage);
    if (this.held) await this.window.hold({ calc: toolsOf(this.held) }, true);
  }

  async loseRecord() {
    rmSync(path.join(this.home, '.toolvet/servers'), { recursive: true, force: true });
    this.listed = this.held = undefined;
    await this.restart();
  }

  async check(step: string) {
    await this.window.workspace.reread();
    await this.window.services.watch.settled();
    const inEditor = this.window.server('calc');
    const waiting = pendingOf(inEditor);
    assert.deepEqual(this.window.shown.errors, []);
    assert.deepEqual(pendingOf((await recordedAudit()).servers[0]), waiting, 'serve and review');
    assert.deepEqual(pendingOf(await this.scanned(true)), waiting, 'scan');
    const { trusted = {}, listed, held = {} } = this;
    const waits = (name: string, version?: number) =>
      waiting.some((line) => line.startsWith(name) && line.endsWith(` ${version}`) && !line.includes('removed'));
    for (const name of NAMES) {
      assert.ok(!waits(name, trusted[name]), `the trusted ${name} raises nothing`);
      if (listed?.[name] !== undefined && listed[name] !== trusted[name])
        assert.ok(waits(name, listed[name]), `the listed ${name} waits`);
      if (step === 'watch' && this.isNewlyHeld(name) && held[name] !== trusted[name])
        assert.ok(waits(name, held[name]), `the held ${name} waits`);
    }
    if (
      listed &&
      differing(listed, trusted).length === 0 &&
      NAMES.every((name) => held[name] === undefined || held[name] === trusted[name])
    )
      assert.deepEqual(waiting, []);
    this.heldBefore = held;
  }

  private heldBefore: Versions = {};
  private isNewlyHeld = (name: string) => this.held?.[name] !== undefined && this.held[name] !== this.heldBefore[name];
}

const version = fc.option(fc.integer({ min: 1, max: 3 }), { nil: undefined, freq: 6 });
const versions = fc.record({ add: version, join: version, sort: version });
const ACTIONS = [
  'scan',
  'rescan',
  'watch',
  'guard',
  'toggleGuard',
  'approveInEditor',
  'approveOneInTerminal',
  'pin',
  'restart',
  'loseRecord',
] as const;
const step = fc.oneof(
  { weight: 10, arbitrary: fc.constantFrom(...ACTIONS) },
  { weight: 4, arbitrary: fc.record({ change: fc.constantFrom(...NAMES), to: version }) },
  { weight: 1, arbitrary: fc.record({ pull: versions }) },
);

describe('trust, in any order of events', () => {
  before(() => once(http.listen(0, '127.0.0.1'), 'listening'));
  after(() => void http.close());

  it('is the same on every surface, moves only by approval, and is quiet while nothing changes', async function () {
    this.timeout(0);
    const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 24, size: 'max' }), async (steps) => {
      offered = { add: 1, join: 1 };
      const world = new World();
      const undo = actAs(world.home, world.folder);
      try {
        world.window = await openWindow(world.folder);
        for (const each of steps) {
          if (typeof each === 'string') await world[each]();
          else if ('pull' in each) await world.pull(each.pull);
          else offered = { ...offered, [each.change]: each.to };
          await world.check(typeof each === 'string' ? each : 'change');
        }
      } finally {
        await world.window.close();
        undo();
      }
    });
    const pinAfterRemoval = ['watch', { change: 'add', to: undefined }, 'pin', 'watch'];
    await fc.assert(property, {
      ...fuzzOptions,
      examples: [[pinAfterRemoval], [[...pinAfterRemoval, 'pin']]],
      numRuns: Math.ceil(fuzzOptions.numRuns / 5),
    });
  });
});
