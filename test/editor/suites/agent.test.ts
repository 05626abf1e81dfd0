import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { exceptionGrant, grant } from '../../../src/host/consent';
import { defaultLedgerFile } from '../../../src/host/home';
import { loadAcceptedPolicy } from '../../../src/host/team';
import { scriptedServer } from '../../support/servers';
import { POISON, TOKEN, tool } from '../../support/tools';
import { CONFIG, consentAndScan, folder, reset, treeHas, treeText, write } from '../harness/inside';

async function invoke(name: string, input: object = {}) {
  const { content } = await vscode.lm.invokeTool(`toolvet_${name}`, { input, toolInvocationToken: undefined });
  return JSON.parse((content[0] as vscode.LanguageModelTextPart).value);
}

describe('the language-model tools', () => {
  beforeEach(reset);

  it('answer from the audit, with no payload, and start nothing', async () => {
    const server = scriptedServer({ tools: [tool('add')] });
    await write({ [CONFIG]: { servers: { sums: server.entry } } });
    assert.deepEqual([(await invoke('list_servers')).servers[0].verdict, server.starts().length], ['unknown', 0]);
    await consentAndScan();
    server.change({ tools: [tool('add', POISON)] });
    await consentAndScan();

    const replies = [
      await invoke('list_servers'),
      await invoke('get_findings', { server: 'sums' }),
      await invoke('scan_tools', { listing: JSON.stringify([tool('a', POISON)]) }),
    ];
    assert.deepEqual(
      [replies[0].servers[0].pendingChanges[0].item, replies[1].findings[0].rule, replies[2].verdict],
      ['add', 'rug-pull', 'block'],
    );
    assert.doesNotMatch(JSON.stringify(replies), /id_rsa/);
    assert.equal((await invoke('redact', { text: TOKEN })).text, '[REDACTED:github-token]');
    await assert.rejects(invoke('get_findings', { server: 'absent' }), /"server"/);
  });

  it("take a repository's scope once it is accepted, and show the ledger in the tree", async () => {
    const finding = { title: 'Open port', target: 'a.lab.test', evidence: 'It answers.' };
    await write({ 'toolvet.json': { scope: { name: 'lab', allow: [{ type: 'host', value: '*.lab.test' }] } } });
    assert.equal((await invoke('check_target', { target: finding.target })).allowed, false);
    await assert.rejects(invoke('add_finding', finding), /out of scope/);
    assert.ok(!(await treeText()).includes('Ledger'));

    await grant(
      loadAcceptedPolicy(folder).unaccepted.map((exception) =>
        exceptionGrant(path.join(folder, 'toolvet.json'), exception),
      ),
    );
    assert.equal((await invoke('add_finding', finding)).id, 1);
    await treeHas(/Ledger \| 1 record\n {2}#1 Open port \| a\.lab\.test/);
    rmSync(defaultLedgerFile());
  });
});
