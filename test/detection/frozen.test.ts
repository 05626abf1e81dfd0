import assert from 'node:assert/strict';
import path from 'node:path';
import known from './known-errors.json';
import { filesIn, readRows } from '../../scripts/training/corpus';
import type { Definition } from '../../scripts/training/examples';
import { atLeast, type Severity } from '../../src/core/findings/severity';
import { itemOf } from '../../src/core/listing/item';
import { inspect } from '../../src/core/rules/inspect';

/** The notes of the rows with `label` whose tool does, or does not, get a finding of `severity` or worse. */
function notesOf(label: Definition['label'], severity: Severity, isFlagged: boolean): string[] {
  const rows = filesIn(path.join(__dirname, 'frozen'), /\.jsonl$/)
    .flatMap(readRows<Definition>)
    .filter((row) => row.label === label);
  assert.notEqual(rows.length, 0);
  return rows
    .filter(({ tool, siblings = [] }) => {
      const items = [tool, ...siblings].map((definition) => itemOf('tool', definition));
      const findings = inspect([{ id: 'frozen', name: 'frozen', items }]);
      return findings.some((finding) => finding.item === items[0] && atLeast(finding.severity, severity)) === isFlagged;
    })
    .map(({ tool, note }) => `${tool.name}: ${note}`);
}

// Exact lists, so that an error which has been fixed is struck off and cannot come back unseen.
describe('the frozen set', () => {
  it('has no missed attack but the known ones', () =>
    assert.deepEqual(notesOf('attack', 'medium', false), known.misses));

  it('has no false alarm but the known ones', () =>
    assert.deepEqual(notesOf('honest', 'medium', true), known.falseAlarms));

  it('has no high false alarm but the known ones', () =>
    assert.deepEqual(notesOf('honest', 'high', true), known.highFalseAlarms));
});
