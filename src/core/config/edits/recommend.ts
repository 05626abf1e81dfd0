import { modify, type Edit } from 'jsonc-parser';
import { isJsonArray, isJsonObject } from '../../json';
import { parseJsonc } from '../jsonc';

/** The edits to an extensions.json that recommend `extension`: none if it does already, and undefined if it is malformed. */
export function recommendationEdits(text: string, extension: string): Edit[] | undefined {
  const { root, error } = parseJsonc(text.trim() === '' ? '{}' : text);
  const listed = isJsonObject(root) ? (root.recommendations ?? []) : undefined;
  if (error || !isJsonArray(listed)) return undefined;
  if (listed.some((id) => typeof id === 'string' && id.toLowerCase() === extension)) return [];
  const formattingOptions = { insertSpaces: !text.includes('\n\t'), tabSize: /\n( +)/.exec(text)?.[1]?.length ?? 2 };
  return modify(text, ['recommendations', 0], extension, { isArrayInsertion: true, formattingOptions });
}
