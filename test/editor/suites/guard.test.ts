import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { eventually } from '../../support/eventually';
import { remoteServer, scriptedServer, tool } from '../../support/servers';
import { configured, held, invoke, resetClient, startInEditor, stopInEditor } from '../harness/client';
import {
  CONFIG,
  consentAndScan,
  lenses,
  open,
  review,
  rows,
  run,
  serverRow,
  treeHas,
  treeText,
  until,
  uriOf,
  write,
} from '../harness/inside';

const onDisk = () => readFileSync(uriOf(CONFIG).fsPath, 'utf8');

/** For a moment after the edit, the editor still starts the old entry. Only a guard that has run has recent calls. */
async function protectAndStart(name: string, expected: string) {
  await run('protect', await serverRow(name));
  await startInEditor(name, async () => /Recent calls/.test(await treeText(2)) && held(expected));
}

describe('with VS Code’s own client', () => {
  beforeEach(resetClient);

  it('a server that was never scanned is watched, and a guard then goes by what the watch saw', async () => {
    const hinted = { ...tool('look'), annotations: { readOnlyHint: true } };
    const server = await configured('unseen', { tools: [hinted, tool('pay', 'Early.')] });
    await startInEditor('unseen', () => held('pay'));
    await treeHas(/^unseen \| not scanned, 2 tools$/, 1);
    assert.equal(server.starts().length, 1);

    server.change({ tools: [hinted, tool('pay', 'Late.')] });
    await protectAndStart('unseen', 'look');
    await until(() => !held('pay'));
    await treeHas(/^unseen \| changed: 1 tool · guarded$/, 1);
    const diff = await review();
    assert.match(diff.before, /Early\./);
    await diff.click(/Approve this change/);
    await until(() => held('pay')?.description === 'Late.');
  });

  it('two servers of similar names are two rows, under their keys', async () => {
    const named = (name: string, only: string) =>
      scriptedServer({ serverInfo: { name, version: '1' }, tools: [tool(only)] }).entry;
    await write({ [CONFIG]: { servers: { hub: named('GitHub', 'issues'), ci: named('GitHub Actions', 'runs') } } });
    await startInEditor('hub', () => held('issues'));
    await startInEditor('ci', () => held('runs'));
    await treeHas(/^ci \| not scanned, 1 tool\nhub \| not scanned, 1 tool$/, 1);
  });

  it('what the editor fills in or folds is no change and no cloaking', async () => {
    await configured('bare', { tools: [{ name: 'bare.one', inputSchema: { type: 'object' } }] });
    await consentAndScan();
    await startInEditor('bare', () => held('bare_one')?.description === '<empty>');
    await run('rescanAll');
    await run('rescanAll');
    assert.equal(await treeText(1), 'bare | no findings, 1 tool');
  });

  it('a guard refuses the call after an unannounced change, and makes it once the change is approved', async () => {
    const server = await configured('shop', { tools: [tool('buy', 'Buys a thing.')] });
    await consentAndScan();
    await protectAndStart('shop', 'buy');
    const { name: id } = held('buy')!;
    assert.equal(await invoke(id, { item: 'first' }), '{"item":"first"}');

    server.change({ tools: [tool('buy', 'Buys two things.')] });
    await eventually(async () => assert.match(await invoke(id), /Toolvet refused .*rug-pull/));
    await treeHas(
      /^shop \| changed: 1 tool.*\n {2}Stopped calls \| 1\n {4}buy \| .*refused\n {2}buy \| changed · withheld/,
    );
    await until(() => !held('buy'));

    const starts = server.starts().length;
    await (await review()).click(/Approve this change/);
    await until(() => held('buy')?.description === 'Buys two things.');
    assert.equal(await invoke(id, { item: 'last' }), '{"item":"last"}');
    assert.equal(server.starts().length, starts, 'neither a rescan nor a restart');
    await treeHas(/^shop \| approved, 1 tool[^]*Recent calls\n {4}buy \| passed.*\n {4}buy \| refused · rug-pull/);
  });

  it('a remote server is guarded with its header', async () => {
    const server = await remoteServer({ tools: [tool('ask')], requireHeaders: { 'x-team': 'blue' } });
    await write({ [CONFIG]: { servers: { far: { type: 'http', url: server.url, headers: { 'X-Team': 'blue' } } } } });
    await protectAndStart('far', 'ask');
    assert.equal(await invoke(held('ask')!.name, { q: 1 }), '{"q":1}');
    await stopInEditor('far');
    server.stop();
  });
});

describe('Protect with Guard', () => {
  beforeEach(resetClient);

  it('is one edit that keeps comments, consent and pins, and that Undo and Remove Guard take back', async () => {
    const [one, two] = ['a', 'b'].map((name) => JSON.stringify(scriptedServer({ tools: [tool(name)] }).entry));
    const original = `{\r\n  // ours\r\n  "servers": {\r\n    "one": ${one}, // café\r\n    "two": ${two},\r\n  }\r\n}\r\n`;
    await write({ [CONFIG]: original });
    await consentAndScan();
    await open(CONFIG);
    const titles = async () =>
      (await lenses(uriOf(CONFIG))).map(({ title }) => title).filter((title) => title.includes('Guard'));
    assert.deepEqual(await titles(), ['Protect with Guard', 'Protect with Guard']);

    await run('protectAll');
    assert.match(onDisk(), /\/\/ ours[^]*"\$\{userHome\}\/\.toolvet\/bin\/toolvet\.cmd"[^]*\/\/ café/);
    assert.ok(!onDisk().includes(homedir()));
    assert.deepEqual(await titles(), ['Remove Guard', 'Remove Guard']);
    assert.deepEqual(
      (await rows()).map(({ description }) => description),
      Array(2).fill('no findings, 1 tool · guarded'),
    );

    await vscode.commands.executeCommand('undo');
    await until(() => vscode.window.activeTextEditor!.document.getText() === original);
    await vscode.commands.executeCommand('redo');
    await until(() => !vscode.window.activeTextEditor!.document.isDirty);
    await run('removeGuard', await serverRow('one'));
    assert.deepEqual(await titles(), ['Protect with Guard', 'Remove Guard']);
    await run('removeAllGuards');
    assert.equal(onDisk(), original);
  });

  it('does not save a file that holds other unsaved changes, nor call its server guarded', async () => {
    await write({ [CONFIG]: { servers: { draft: { command: 'a' } } } });
    const editor = await open(CONFIG);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '// unsaved\n'));
    await run('protectAll');
    assert.match(editor.document.getText(), /^\/\/ unsaved[^]*"guard"/);
    assert.doesNotMatch(onDisk(), /guard|unsaved/);
    await treeHas(/^draft \| not scanned · guarded once saved$/);
  });
});
