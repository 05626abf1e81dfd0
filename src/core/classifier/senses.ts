import { hashOfWord } from '../text/sentences';
import { TRANSLATIONS, type Translations } from '../words/languages';
import { ENDINGS, GROUPS, senseOf, type Concept, type Inflection } from './concepts';
import { pair } from './hash';

const SLOTS = 1 << 15;

/** The id of each known word's sense. Every word of every definition is looked up, and this is far quicker than a Map. */
class SenseTable {
  private readonly keys = new Int32Array(SLOTS);
  private readonly ids = new Uint16Array(SLOTS);

  idOf(key: number): number {
    return this.ids[this.slotOf(key)] ?? 0;
  }

  define(word: string, id: number): void {
    const key = keyOf(word);
    const slot = this.slotOf(key);
    this.keys[slot] = key;
    this.ids[slot] ||= id;
  }

  private slotOf(key: number): number {
    let slot = key & (SLOTS - 1);
    while (this.keys[slot] !== key && this.keys[slot] !== 0) slot = (slot + 1) & (SLOTS - 1);
    return slot;
  }
}

let built: SenseTable | undefined;

export function senseTable(): SenseTable {
  return (built ??= buildTable());
}

export function isIdeographic(word: string): boolean {
  return word.charCodeAt(0) >= 0x3040;
}

/** A `hashOfWord`, or the `pair` of two ideographs' hashes. */
export function keyOf(word: string): number {
  if (word.length === 2 && isIdeographic(word)) return pair(hashOfWord(word, 0, 1), hashOfWord(word, 1));
  return hashOfWord(word, 0, word.length - (word.endsWith("'s") ? 2 : 0));
}

function buildTable(): SenseTable {
  const words = new SenseTable();
  const groups = Object.entries(GROUPS).map(([name, listed]) => [name as Concept, listed.split(/\s+/)] as const);
  // Listed words go first, so that "settings" is not taken for an inflection of "set".
  for (const [concept, listed] of groups) {
    const { id } = senseOf(concept);
    for (const word of listed) words.define(word, id);
  }
  for (const [concept, listed] of groups) {
    const inflected = listed.filter((word) => /^[a-z]{3}/.test(word));
    for (const ending of senseOf(concept).kind === 'verb' || concept === 'required'
      ? ENDINGS.slice(1)
      : (['s'] as const)) {
      const { id } = senseOf(concept, ending);
      for (const word of inflected) for (const form of inflect(word, ending)) words.define(form, id);
    }
  }
  for (const [name, { exact = '', loose = '' }] of Object.entries<Translations>(TRANSLATIONS)) {
    if (!(name in GROUPS)) continue;
    const { id } = senseOf(name as Concept);
    const singles = exact.split(/\*?(?:,\s+|$)/).filter((phrase) => !phrase.includes(' '));
    for (const word of [...loose.split(/\s+/), ...singles]) if (word !== '') words.define(word, id);
  }
  return words;
}

/** Some of the forms are no words, which does no harm. */
function inflect(word: string, ending: Inflection): string[] {
  const last = word.slice(-1);
  if (last === 'y' && ending !== 'ing') return [word + ending, word.slice(0, -1) + (ending === 's' ? 'ies' : 'ied')];
  if (ending === 's') return ['shx'.includes(last) ? `${word}es` : `${word}s`];
  if (last === 'e') return [word.slice(0, -1) + ending];
  return 'bgnpt'.includes(last) ? [word + ending, word + last + ending] : [word + ending];
}
