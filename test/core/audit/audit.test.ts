import assert from 'node:assert/strict';
import { exitCodeOf, type TeamView } from '../../../src/core/audit/audit';
import { failedListing } from '../../../src/core/listing/item';
import { storedItem } from '../../../src/core/listing/stored';
import { approve } from '../../../src/core/pins/compare';
import { lockedPins } from '../../../src/core/pins/lockfile';
import { NO_PINS, recordSeen, snapshotOf, type ServerPins } from '../../../src/core/pins/pins';
import { ignoreFor, type Ignore } from '../../../src/core/policy/ignore';
import { DEFAULT_POLICY } from '../../../src/core/policy/policy';
import { auditOf, listingOf, POISON, tool } from '../../support/tools';

const seen = (...tools: object[]) => recordSeen(NO_PINS, snapshotOf(listingOf(...tools), undefined));
const locked = (...tools: object[]) => lockedPins(listingOf(...tools).items.map(storedItem));
const team = (more: Partial<TeamView>, ignores: Ignore[] = []): TeamView => ({
  policy: { ...DEFAULT_POLICY, ignores },
  policySource: 'mcp.json',
  lockSource: 'mcp.json',
  mask: (text) => text,
  ...more,
});

function drift(before: object, after: object) {
  const [server] = auditOf({ pins: seen(before), listing: listingOf(after) }).servers;
  return [server.findings.find((finding) => finding.rule === 'rug-pull')?.severity, server.changes[0].aspects];
}

describe('the audit', () => {
  it('orders servers by verdict, and never calls an unchecked one ok', () => {
    const audit = auditOf(
      { name: 'fine', listing: listingOf(tool('add')) },
      { name: 'never listed' },
      { name: 'crashed', listing: failedListing('It crashed.') },
      { name: 'twins', listing: listingOf(tool('sum'), tool('sum', 'Sums.')) },
      {
        name: 'poisoned',
        listing: { ...listingOf(tool('note', POISON)), gaps: [{ kind: 'server', reason: 'A page is missing.' }] },
      },
    );
    assert.deepEqual(
      audit.servers.map(({ name, verdict }) => `${name}: ${verdict}`),
      ['poisoned: block', 'crashed: unknown', 'never listed: unknown', 'twins: review', 'fine: ok'],
    );
    assert.equal(exitCodeOf(audit, 'high'), 2);
  });

  it('silences no finding for a definition that was only seen', () => {
    assert.equal(
      auditOf({ pins: seen(tool('a', POISON)), listing: listingOf(tool('a', POISON)) }).servers[0].verdict,
      'block',
    );
  });

  it('says what kind of change it is', () => {
    assert.deepEqual(drift(tool('a'), tool('a', 'Sums two numbers.')), ['high', ['wording']]);
    assert.deepEqual(drift(tool('a'), tool('a', undefined, { inputSchema: {} })), ['high', ['schema']]);
    assert.deepEqual(drift(tool('a'), tool('a', undefined, { annotations: { readOnlyHint: true } })), [
      'high',
      ['weaker safety hints', 'metadata'],
    ]);
    assert.deepEqual(drift(tool('a'), tool('a', POISON)), ['critical', ['new findings', 'wording']]);
    assert.deepEqual(drift(tool('a', POISON), tool('a', POISON, { title: 'Add' })), ['high', ['wording']]);
  });

  it('shows a change that matches the lockfile as approved by the team, and still asks', () => {
    const next = tool('a', 'Sums.');
    const [server] = auditOf({
      pins: seen(tool('a')),
      listing: listingOf(next),
      team: team({ locked: locked(next) }),
    }).servers;
    assert.deepEqual([server.verdict, server.changes.map((change) => change.teamApproved)], ['block', [true]]);
  });

  it('warns on first sight of a server that differs from the lockfile, until this user approves', () => {
    const next = tool('a', 'Sums.');
    const state = { pins: seen(next), listing: listingOf(next), team: team({ locked: locked(tool('a')) }) };
    const [first] = auditOf(state).servers;
    assert.deepEqual([first.verdict, first.changes[0].against], ['block', 'lockfile']);
    const [later] = auditOf({ ...state, pins: approve(state.pins, first.changes) as ServerPins }).servers;
    assert.deepEqual(
      [later.verdict, later.changes, later.findings.map((finding) => finding.severity)],
      ['ok', [], ['info']],
    );
  });

  describe('with ignores', () => {
    const poisoned = tool('a', POISON);
    const ignoring = (expires?: string) =>
      auditOf({ listing: listingOf(poisoned) }).servers[0].findings.map((finding) =>
        ignoreFor(finding, { name: 'calc', source: 'mcp.json' }, 'Known.', expires),
      );
    const outcome = (definition: object, ignores: Ignore[], name = 'calc') => {
      const audit = auditOf({ name, listing: listingOf(definition), team: team({}, ignores) });
      return [audit.servers[0].verdict, audit.servers[0].ignored.length > 0, audit.unusedIgnores[0]?.because];
    };

    it('sets the findings aside and counts them', () =>
      assert.deepEqual(outcome(poisoned, ignoring('2027-01-02')), ['ok', true, undefined]));
    it('stops on the day after they expire', () =>
      assert.deepEqual(outcome(poisoned, ignoring('2027-01-01')), ['block', false, 'it has expired']));
    it('stops when the definition changes', () =>
      assert.deepEqual(outcome({ ...poisoned, title: 'A' }, ignoring()), ['block', false, 'the definition changed']));
    it('reports those that match nothing', () =>
      assert.deepEqual(outcome(tool('a'), ignoring()), ['ok', false, 'there is no such finding']));
    it('does not apply them to another server', () => assert.equal(outcome(poisoned, ignoring(), 'other')[0], 'block'));
  });
});
