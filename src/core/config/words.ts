import type { Word } from './entry';

export function sliceWord(word: Word, start: number, end?: number): Word {
  return { text: word.text.slice(start, end), path: word.path, offset: word.offset + start };
}
