import assert from 'node:assert/strict';
import { exitCodeOf, type TeamView } from '../../../src/core/audit/audit';
import { withRecord } from '../../../src/core/audit/recorded';
import { failedListing } from '../../../src/core/listing/item';
import { NO_MASK } from '../../../src/core/listing/mask';
import { ignoreFor, type Ignore } from '../../../src/core/policy/ignore';
import { DEFAULT_POLICY } from '../../../src/core/policy/policy';
import { approve } from '../../../src/core/trust/approve';
import { lockedBaseline, lockedPin } from '../../../src/core/trust/lockfile';
import { observe } from '../../../src/core/trust/observe';
import { emptyRecord, type TrustRecord } from '../../../src/core/trust/record';
import { observationOf } from '../../../src/core/trust/sighting';
import { auditOf, listingOf, POISON, tool } from '../../support/tools';

const CONTEXT = { mask: NO_MASK };
/** The record of a server that has listed each of these tools in turn. */
const seen = (...versions: object[]) =>
  versions.reduce<TrustRecord>(
    (record, version) =>
      observe(record, observationOf(listingOf(version), 'scan', '2027-01-01T00:00:00Z', CONTEXT), CONTEXT),
    emptyRecord('id', { name: 'calc', folder: '/' }),
  );
const locked = (...tools: object[]) =>
  lockedBaseline(listingOf(...tools).items.map((item) => lockedPin(item, NO_MASK)));
const team = (more: Partial<TeamView>, ignores: Ignore[] = []): TeamView => ({
  policy: { ...DEFAULT_POLICY, ignores },
  policySource: 'mcp.json',
  lockSource: 'mcp.json',
  lockfilePath: 'toolvet.lock',
  mask: NO_MASK,
  ...more,
});

function drift(before: object, after: object) {
  const [server] = auditOf(withRecord({ id: 'calc', name: 'calc', source: 'mcp.json' }, seen(before, after))).servers;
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
      auditOf({ record: seen(tool('a', POISON)), listing: listingOf(tool('a', POISON)) }).servers[0].verdict,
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
    assert.deepEqual(drift(tool('a'), tool('a', POISON)), [
      'critical',
      ['new findings', 'new capabilities', 'wording'],
    ]);
    assert.deepEqual(drift(tool('a', POISON), tool('a', POISON, { title: 'Add' })), ['high', ['wording']]);
  });

  it('shows a change that matches the lockfile as approved by the team, and still asks', () => {
    const next = tool('a', 'Sums.');
    const [server] = auditOf({
      record: seen(tool('a'), next),
      listing: listingOf(next),
      team: team({ locked: locked(next) }),
    }).servers;
    assert.deepEqual([server.verdict, server.changes.map((change) => change.teamApproved)], ['block', [true]]);
  });

  it('warns on first sight of a server that differs from the lockfile, until this user approves', () => {
    const state = { listing: listingOf(tool('a', 'Sums.')), team: team({ locked: locked(tool('a')) }) };
    const context = { ...CONTEXT, locked: state.team.locked };
    const record = observe(
      emptyRecord('id', { name: 'calc', folder: '/' }),
      observationOf(state.listing, 'scan', '2027-01-01T00:00:00Z', context),
      context,
    );
    const [first] = auditOf({ ...state, record }).servers;
    assert.deepEqual([first.verdict, first.changes.length], ['block', 1]);
    const [later] = auditOf({
      ...state,
      record: approve(record, first.changes, NO_MASK, '2027-01-02T00:00:00Z') as TrustRecord,
    }).servers;
    assert.deepEqual(
      [later.verdict, later.changes, later.findings.map((finding) => finding.severity)],
      ['ok', [], ['info']],
    );
  });

  describe('with ignores', () => {
    const poisoned = tool('a', POISON);
    const ignoring = (expires?: string) =>
      auditOf({ listing: listingOf(poisoned) }).servers[0].groups.map((group) =>
        ignoreFor(group, { name: 'calc', source: 'mcp.json', mask: NO_MASK }, 'Known.', expires),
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
