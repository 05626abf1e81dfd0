import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { scriptedServer, tool, until } from '../../support/servers';
import {
  codeOf,
  CONFIG,
  consentAndScan,
  diagnosticFor,
  diagnostics,
  reset,
  review,
  run,
  serverNamed,
  toolvet,
  treeText,
  write,
} from '../harness/inside';

async function seen(tools: unknown[]) {
  const server = scriptedServer({ tools });
  await write({ [CONFIG]: { servers: { shop: server.entry } } });
  await consentAndScan();
  assert.deepEqual([serverNamed('shop').verdict, serverNamed('shop').changes], ['ok', []]);
  return server;
}

const pending = () => serverNamed('shop').changes.map(({ item }) => item.name);

describe('changes', () => {
  beforeEach(reset);

  it('stay findings until they are approved, with invisible characters spelled out in the diff', async () => {
    const server = await seen([tool('buy', 'Buys a thing.')]);
    server.change({ tools: [tool('buy', 'Buys a\u00A0thing.')] });
    await run('rescanAll');
    await run('rescanAll');
    assert.equal((await diagnosticFor('rug-pull')).severity, vscode.DiagnosticSeverity.Error);

    const diff = await review();
    assert.match(diff.before, /Buys a thing\./);
    assert.match(diff.after, /# tool buy changed: wording\n[^]*Buys a<U\+00A0>thing\./);
    await diff.click(/Approve this change/);
    await until(() => diagnostics().every((diagnostic) => codeOf(diagnostic) !== 'rug-pull'));
    assert.deepEqual(await treeText(), ['shop | approved · ok 0 · 1 tool', '  buy | approved']);
  });

  it('of 20 tools are one review, approvable by tool or by server', async () => {
    const release = (version: number) =>
      Array.from({ length: 20 }, (_, index) =>
        tool(`job_${'abcdefghijklmnopqrst'[index].repeat(4)}`, `Runs it, take ${version}.`),
      );
    const server = await seen(release(1));
    server.change({ tools: release(2) });
    await run('rescanAll');
    const approvals: number[] = [];
    const listener = toolvet().workspace.onDidApprove((changes) => approvals.push(changes.length));

    const diff = await review();
    await diff.click(/Approve this change/);
    assert.equal(pending().length, 19);
    await diff.click(/this server’s 19 changes/);
    listener.dispose();
    assert.deepEqual([pending(), approvals], [[], [1, 19]]);
  });

  it('are approved as they were shown, even if the server has changed again since', async () => {
    const server = await seen([tool('buy', 'First.')]);
    server.change({ tools: [tool('buy', 'Second.')] });
    await run('rescanAll');
    const diff = await review();
    server.change({ tools: [tool('buy', 'Third.')] });
    await run('rescanAll');
    await diff.click(/Approve this change/);
    const next = await review();
    assert.match(next.before, /Second\./);
    assert.match(next.after, /Third\./);
  });

  it('cannot be approved with made-up arguments', async () => {
    const server = await seen([tool('buy', 'First.')]);
    server.change({ tools: [tool('buy', 'Second.')] });
    await run('rescanAll');
    await review();
    await run('approveDecision', { offset: 0, changes: serverNamed('shop').changes });
    assert.deepEqual(pending(), ['buy']);
  });

  it('survive a crash of the server, a broken config and a deleted one', async () => {
    const server = await seen([tool('buy', 'First.')]);
    server.change({ tools: [tool('buy', 'Second.')] });
    await run('rescanAll');
    server.change({ faults: { 'tools/list': 'exit' } });
    await run('rescanAll');
    assert.deepEqual(pending(), ['buy']);
    for (const broken of ['{ "servers": {', {}]) {
      await write({ [CONFIG]: broken });
      await write({ [CONFIG]: { servers: { shop: server.entry } } });
      assert.deepEqual(pending(), ['buy']);
    }
  });

  it('include the launch entry, whose approval starts nothing and does not vouch for the old listing', async () => {
    const server = await seen([tool('buy')]);
    await write({ [CONFIG]: { servers: { shop: { ...server.entry, env: { MODE: 'other' } } } } });
    await diagnosticFor('launch-changed');
    const diff = await review();
    assert.match(diff.after, /MODE: other/);
    await diff.click(/Approve this change/);
    assert.deepEqual([pending(), serverNamed('shop').verdict, server.starts().length], [[], 'unknown', 1]);
    assert.match((await treeText(1))[0], /needs a rescan/);
  });

  it('do not include the repair of a command that never worked', async () => {
    await write({ [CONFIG]: { servers: { shop: { command: 'no-such-program' } } } });
    await consentAndScan();
    await seen([tool('buy')]);
  });
});
