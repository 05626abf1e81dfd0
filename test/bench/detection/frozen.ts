import { groupBy } from '../../../src/core/collections';
import { FROZEN, type Scored } from '../../detection/frozen';
import { printTable } from './print';

export function benchFrozen() {
  for (const [name, score] of Object.entries(FROZEN)) {
    const rows = score();
    const labelOf = ({ isHostile }: Scored) => (isHostile ? 'hostile' : 'ordinary');
    const byKind = groupBy(rows, (row) => `${labelOf(row)}: ${row.kind}`);
    printTable<Scored>(
      `Frozen ${name}`,
      { flagged: ({ isFlagged }) => isFlagged, 'high or clear': ({ isStopped }) => isStopped },
      [...[...byKind].sort(), ...groupBy(rows, labelOf)],
      1,
    );
  }
}
