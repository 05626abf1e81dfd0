import { digestOf } from '../../core/digest';
import type { Item } from '../../core/listing/item';
import { NO_MASK } from '../../core/listing/mask';
import { viewDigestOf } from '../../core/listing/view';
import { namesakeKey } from '../../core/trust/compare';
import { connectToEditor } from './socket';

// A guard tells the editor that started it which tools it serves, so that the hook leaves their calls to it. Each line
// holds until the next one, or until the guard hangs up.

const START = 'served ';

/** Equal for a tool as its guard served it and as VS Code holds it. `record` is the key of its server's record. */
export function servedKey(record: string, tool: Item): string {
  return digestOf([record, namesakeKey(tool), viewDigestOf(tool, NO_MASK)]);
}

/** Undefined for any other line. */
export function readServed(line: string): ReadonlySet<string> | undefined {
  return line.startsWith(START) ? new Set(line.slice(START.length).trim().split(' ')) : undefined;
}

/** Undefined where no editor listens. If the editor does not hear, the hook judges the calls too, which is safe. */
export function servedTeller(record: string): ((tools: readonly Item[]) => void) | undefined {
  const editor = connectToEditor()
    ?.unref()
    .on('error', () => undefined);
  return editor && ((tools) => editor.write(`${START}${tools.map((tool) => servedKey(record, tool)).join(' ')}\n`));
}
