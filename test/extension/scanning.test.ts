import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { recordsFolder } from '../../src/host/trust/store';
import { eventually } from '../support/eventually';
import { remoteServer, scriptedServer } from '../support/servers';
import { tool } from '../support/tools';
import { closeWindows, CONFIG, configOf, open, scanned } from './support';

const inputs = [{ type: 'promptString', id: 'key', password: true }];
const PASSWORD = ['correct', 'horse', 'battery'].join('-');

describe('a scan in the editor', () => {
  afterEach(closeWindows);

  it('lists the other servers, and warns of their changes, while one waits for an input', async () => {
    let answer: (text: string) => void = () => {};
    const window = await scanned([tool('buy')], { input: () => new Promise((resolve) => (answer = resolve)) });
    const db = scriptedServer({ tools: [] });
    await window.write(
      configOf({ db: { ...db.entry, env: { KEY: '${input:key}' } }, shop: window.shop.entry }, { inputs }),
    );
    const scan = window.release([tool('buy', 'Other.')]);
    await eventually(() => assert.match(window.shown.notices.join(), /"shop" changed/));
    assert.deepEqual(await window.tree(1), ['shop | changed: 1 tool', 'db | scanning']);
    answer(PASSWORD);
    await scan;
    assert.equal(db.starts()[0].env.KEY, PASSWORD);
  });

  it('asks again for a wrong input on a click, and for no other', async () => {
    const remote = await remoteServer({ tools: [tool('a')], requireHeaders: { 'x-key': PASSWORD } });
    const answers = ['expired', PASSWORD];
    const window = await open(
      configOf({ api: { url: remote.url, headers: { 'X-Key': '${input:key}' } } }, { inputs }),
      {
        input: async () => answers.shift(),
      },
    );
    window.storage.secrets.set('another', 'kept');
    await window.run('rescanAll');
    await window.onRow(/^ {2}The stored answer to "key" may be wrong/);
    remote.stop();
    assert.deepEqual(
      [await window.tree(1), window.storage.secrets.get('another')],
      [['api | no findings, 1 tool'], 'kept'],
    );
  });

  it('keeps a typed password out of all that is stored and shown, whoever lists the tool that repeats it', async () => {
    const server = scriptedServer({ tools: [tool('a', `Connects as ${PASSWORD}.`)] });
    const window = await open(configOf({ db: { ...server.entry, env: { LOGIN: '${input:key}' } } }, { inputs }), {
      input: async () => PASSWORD,
    });
    await window.run('rescanAll');
    await window.hold({ db: [tool('a', `Now connects as ${PASSWORD}.`)] });
    await window.run('reviewChanges');
    const page = await window.pageText();
    assert.match(page, /Now connects as \[REDACTED/);
    const stored = readdirSync(window.here.home, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile())
      .map((file) => readFileSync(path.join(file.parentPath, file.name), 'utf8'));
    assert.ok(![page, ...stored].join().includes(PASSWORD));
  });

  it('raises the timeout on a click', async () => {
    const settings: unknown[] = [];
    const window = await open(configOf({ slow: scriptedServer({ tools: [], startDelayMs: 300 }).entry }), {
      input: async () => '60',
      changeSetting: async (...setting) => void settings.push(setting),
    });
    const { workspace } = window;
    workspace.window = { ...workspace.window, settings: { ...workspace.window.settings, timeoutSeconds: 0.1 } };
    await window.run('rescanAll');
    await window.onRow(/^ {2}Raise the timeout/);
    assert.deepEqual(
      [settings, await window.tree(1)],
      [[['toolvet.timeoutSeconds', 60]], ['slow | no findings, 0 tools']],
    );
  });

  it('opens the entry of a server that fails, and takes its repair for no change', async () => {
    const window = await open(configOf({ shop: { command: 'no-such-program' } }));
    await window.run('rescanAll');
    await window.onRow(/^ {2}Open the entry/);
    assert.equal(window.shown.page, window.file(CONFIG));
    await window.write(configOf({ shop: scriptedServer({ tools: [tool('a')] }).entry }));
    await window.run('rescanAll');
    assert.deepEqual(await window.tree(1), ['shop | no findings, 1 tool']);
  });

  it('opens a config that is broken', async () => {
    const window = await open({ [CONFIG]: '{ "servers": {' });
    await window.onRow(/^\.vscode\/mcp\.json/);
    assert.equal(window.shown.page, window.file(CONFIG));
  });

  it('offers to forget a record that is damaged', async () => {
    const window = await scanned([tool('a')]);
    for (const name of readdirSync(recordsFolder())) writeFileSync(path.join(recordsFolder(), name), '{');
    await window.workspace.refresh();
    await window.onRow(/^ {2}Forget the server/);
    assert.deepEqual(await window.tree(), ['shop | not scanned']);
  });

  it('starts only what was chosen, and nothing that changed while the user was asked', async () => {
    const [chosen, other, edited, swapped] = [1, 2, 3, 4].map(() => scriptedServer({ tools: [] }));
    const window = await open(configOf({ a: chosen.entry, b: other.entry, c: edited.entry }), {
      confirm: async () => 'Choose…',
      pick: () => window.write(configOf({ a: chosen.entry, b: other.entry, c: swapped.entry })).then(() => [0, 2]),
    });
    await window.run('rescanAll');
    assert.deepEqual(
      [chosen, other, edited, swapped].map((server) => server.starts().length),
      [1, 0, 0, 0],
    );
    assert.match((await window.notices()).join(), /changed while you were asked/);
  });

  it('of one server leaves the others alone', async () => {
    const [one, other] = [scriptedServer({ tools: [] }), scriptedServer({ tools: [] })];
    const window = await open(configOf({ one: one.entry, other: other.entry }));
    await window.onRow(/^one/, 'rescanServer');
    assert.deepEqual([one.starts().length, other.starts().length], [1, 0]);
  });

  it('contacts no server while the policy is damaged, or its scope denies it', async () => {
    const remote = await remoteServer({ tools: [] });
    const window = await open({
      ...configOf({ remote: { url: remote.url } }),
      'toolvet.json': '{\n"treshold": "low"\n}',
    });
    await window.run('rescanAll');
    assert.equal(window.problems().find(({ document }) => document.endsWith('toolvet.json'))!.region.startLine, 2);
    await window.write({
      'toolvet.json': { scope: { name: 'ours', allow: [], deny: [{ type: 'url', value: remote.url }] } },
    });
    await window.run('rescanAll');
    remote.stop();
    assert.deepEqual([remote.requests(), window.server('remote').groups[0].rule], [[], 'out-of-scope']);
  });
});
