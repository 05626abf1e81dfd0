import assert from 'node:assert/strict';
import { changesAnswer, explainAnswer, scanAnswer, type ChatReply } from '../../src/agent/answers';
import { failedListing } from '../../src/core/listing/item';
import { auditOf, listingOf, POISON, tool } from '../support/tools';

const textOf = ({ lines }: ChatReply) => lines.map(({ markdown }) => markdown).join('\n');

describe('an answer in chat', () => {
  it('is no all-clear for what was not checked', () => {
    const conflicted = {
      ...auditOf(),
      gaps: [{ kind: 'file' as const, server: null, source: 'toolvet.lock', reason: '' }],
    };
    const failed = auditOf({ listing: failedListing({ kind: 'server', reason: POISON }) });
    for (const answer of [scanAnswer, explainAnswer, changesAnswer]) {
      for (const audit of [auditOf({}), failed, conflicted]) assert.match(textOf(answer(audit, '')), /Not checked/);
      assert.doesNotMatch(textOf(answer(failed, '')), /id_rsa/);
      assert.doesNotMatch(textOf(answer(auditOf({ listing: listingOf(tool('a')) }), '')), /Not checked/);
    }
  });

  it('says what a server’s name in the question leaves out, and keeps its steps to the rest', () => {
    const audit = auditOf(
      { name: 'everything', listing: listingOf(tool('a')) },
      { name: 'notes', listing: listingOf(tool('b', POISON)) },
    );
    const narrowed = explainAnswer(audit, 'everything');
    assert.match(textOf(narrowed), /Only about \*\*everything\*\*.* 1 other server, with 1 finding \(1 high\)/);
    const stepsOf = ({ steps }: ChatReply) =>
      steps.map(({ step, servers }) => `${step} ${servers.map(({ name }) => name)}`);
    assert.deepEqual(stepsOf(narrowed), ['rescan everything']);
    assert.deepEqual(stepsOf(explainAnswer(audit, '')), ['rescan notes,everything', 'file notes']);
  });
});
