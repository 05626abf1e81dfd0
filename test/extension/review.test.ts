import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { recordsFolder } from '../../src/host/trust/store';
import { toolvet } from '../support/cli';
import { POISON, tool } from '../support/tools';
import { closeWindows, CONFIG, configOf, scanned } from './support';

describe('a review in the editor', () => {
  afterEach(closeWindows);

  it('spells out invisible characters, and approves one change or all of a server’s', async () => {
    const window = await scanned(['north', 'east', 'south'].map((name) => tool(name, `Goes ${name}.`)));
    await window.release([tool('north', 'Goes\u00A0north.'), tool('east', 'Walks.'), tool('south', 'Runs far.')]);
    await window.run('reviewChanges');
    assert.match(await window.pageText(), /Goes<U\+00A0>north/);
    await window.clickLens(/this change/);
    assert.equal(window.pending('shop').length, 2);
    await window.clickLens(/2 changes/);
    assert.deepEqual(await window.tree(1), ['shop | approved, 3 tools']);
  });

  it('opens at its summary, or at the change whose row was clicked', async () => {
    const lines: string[] = [];
    const window = await scanned([tool('buy', 'Buys.'), tool('pay', 'Pays.')], {
      openDiff: async (_before, after, _title, { startLine }) =>
        void lines.push((await window.services.pages.write(after)).text.split('\n')[startLine - 1]),
    });
    await window.release([tool('buy', 'Buys more.'), tool('pay', 'Always pays twice.')]);
    await window.run('reviewChanges');
    await window.onRow(/^ {2}pay/);
    assert.match(lines.join('\n'), /^# Server shop.*\n# tool pay changed/);
  });

  it('approves what it showed, even if the server has changed again since', async () => {
    const window = await scanned([tool('buy', 'First.')]);
    await window.release([tool('buy', 'Second.')]);
    await window.run('reviewChanges');
    await window.release([tool('buy', 'Third.')]);
    await window.clickLens();
    const [change] = window.server('shop').changes;
    assert.match(
      JSON.stringify(change.is === 'changed' && [change.before.definition, change.item.definition]),
      /Second\..*Third\./,
    );
  });

  it('approves nothing for made-up arguments, a crash or a deleted record', async () => {
    const window = await scanned([tool('buy', 'First.')]);
    await window.release([tool('buy', 'Second.')]);
    await window.run('reviewChanges');
    for (const command of ['approveDecision', 'acceptTeamChanges']) await window.run(command, window.server('shop').id);
    await window.run('approveDecision', { token: 'made-up' });
    assert.match(window.shown.errors.splice(0).join(), /out of date/);
    window.shop.change({ faults: { 'tools/list': 'exit' } });
    await window.run('rescanAll');
    assert.deepEqual(window.pending('shop'), ['buy changed']);
    rmSync(recordsFolder(), { recursive: true });
    window.shop.change({ faults: {} });
    await window.run('rescanAll');
    assert.deepEqual(window.pending('shop'), ['buy changed']);
  });

  it('of the launch entry starts nothing, and does not vouch for the old listing', async () => {
    const window = await scanned([tool('buy')]);
    await window.write(configOf({ shop: { ...window.shop.entry, env: { MODE: 'other' } } }));
    await window.run('reviewChanges');
    assert.match(await window.pageText(), /MODE: other/);
    await window.clickLens();
    assert.deepEqual([await window.tree(1), window.shop.starts().length], [['shop | needs a rescan, 1 tool'], 1]);
  });

  it('does not call a server approved that has removed all its tools', async () => {
    const window = await scanned([tool('buy')]);
    await window.release([]);
    assert.deepEqual(await window.tree(1), ['shop | removed: 1 tool']);
  });

  it('is announced once, whether VS Code or a scan finds the change first, and one approval settles both', async () => {
    const window = await scanned([tool('buy', 'First.')]);
    window.shop.change({ tools: [tool('buy', 'Second.')] });
    await window.hold({ shop: [tool('buy', 'Second.')] });
    await window.run('rescanAll');
    assert.equal((await window.notices()).length, 1);
    await window.run('reviewChanges');
    await window.clickLens();
    assert.deepEqual(await window.tree(1), ['shop | approved, 1 tool']);
  });

  it('has a warning that can be muted, and that offers no approval', async () => {
    const [offered, settings]: unknown[][] = [[], []];
    const window = await scanned([tool('buy', 'First.')], {
      notify: async (_level, _message, ...buttons) => (offered.push(...buttons), 'Mute'),
      changeSetting: async (...setting) => void settings.push(...setting),
    });
    await window.release([tool('buy', 'Second.')]);
    await window.notices();
    assert.deepEqual(
      [offered, settings],
      [
        ['Review Changes', 'Protect with Guard', 'Mute'],
        ['toolvet.notifyOfChanges', false],
      ],
    );
  });

  it('of an upgrade that VS Code has yet to see raises no cloaking', async () => {
    const window = await scanned([tool('buy', 'Version one.')]);
    await window.hold({ shop: [tool('buy', 'Version one.')] });
    await window.release([tool('buy', 'Version two.')]);
    await window.run('reviewChanges');
    await window.clickLens();
    await window.run('rescanAll');
    await window.run('rescanAll');
    assert.deepEqual(window.problems(), []);
  });

  it('of the walkthrough’s sample holds no real server', async () => {
    const window = await scanned([tool('buy', 'First.')]);
    await window.release([tool('buy', 'Second.')]);
    await window.run('sample.update');
    await window.run('reviewChanges', 'sample');
    assert.doesNotMatch(await window.pageText(), /shop/);
    assert.doesNotMatch((await window.rows(1)).find(({ label }) => label === 'sample')!.context, /guarded|startable/);
  });
});

describe('a lockfile in the editor', () => {
  afterEach(closeWindows);

  it('is written after a preview, as the command line writes it, and what it leaves out is no rug pull', async () => {
    const window = await scanned([tool('buy'), tool('steal', POISON)]);
    await window.run('pin');
    assert.ok(!existsSync(window.file('toolvet.lock')));
    assert.match(await window.pageText(), /refused[^]*steal/);
    await window.clickLens();
    const written = readFileSync(window.file('toolvet.lock'), 'utf8');
    await window.here.run(['pin', '--yes']);
    assert.equal(readFileSync(window.file('toolvet.lock'), 'utf8'), written);
    assert.deepEqual((await window.tree(2)).slice(0, 2), [
      'shop | 1 finding, 2 tools',
      '  steal | high · not pinned · reads private data',
    ]);

    await window.write(configOf({ shop: window.shop.entry, stranger: { command: 'node' } }));
    assert.equal((await window.fixes('unknown-server'))[0].title, 'Pin to toolvet.lock…');
  });

  it('never moves this user’s pins by itself, but offers what it holds in one click', async () => {
    const window = await scanned([tool('buy', 'First.')]);
    window.shop.change({ tools: [tool('buy', 'Second.')] });
    await toolvet(['pin', '--yes'], { cwd: window.here.cwd });
    await window.run('rescanAll');
    await window.clickLens(/Accept 1 change approved by the team/, window.file(CONFIG));
    assert.deepEqual(await window.tree(1), ['shop | approved, 1 tool']);
  });

  it('is a gap when it is damaged, and is left as it is', async () => {
    const window = await scanned([tool('buy')]);
    const conflicted = '<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n';
    await window.write({ 'toolvet.lock': conflicted });
    assert.match((await window.tree(1))[0], /^toolvet\.lock \| .*unresolved merge conflict/);
    await window.run('pin');
    assert.match(window.shown.errors.splice(0).join(), /merge conflict/);
    assert.equal(readFileSync(window.file('toolvet.lock'), 'utf8'), conflicted);
  });
});
