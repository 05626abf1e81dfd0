import type { Edit } from 'jsonc-parser';
import { valueAt } from '../../json';
import { exactSpec, isReleaseOf, launchedIn } from '../launcher';
import type { Release } from '../../listing/release';
import { commandsOf } from '../commands';
import type { ConfigFile, ServerEntry } from '../entry';
import { spanOf } from '../words';

/** Makes an entry name this release exactly. There is no edit where a variable or a shell's quoting is in the way. */
export function nameVersion(file: ConfigFile, entry: ServerEntry, release: Release): Edit | undefined {
  const launched = launchedIn(commandsOf(entry.written));
  if (!launched || !isReleaseOf(launched, release) || /[$%{]/.test(launched.word.text)) return undefined;
  const { word } = launched;
  if (typeof valueAt(entry.raw, word.path) !== 'string') return undefined;
  const { start, end } = file.locate([...entry.path, ...word.path], { span: spanOf(word) });
  return file.text.slice(start, end) === word.text
    ? { offset: start, length: end - start, content: exactSpec(launched, release.version) }
    : undefined;
}
