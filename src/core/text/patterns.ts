import { register } from './phrase-trie';
import { countWhile } from './search';
import { termsOf, type Sentence } from './sentences';
import type { Match } from './term';

/** Wording to look for. Patterns work on a sentence's terms in one pass each, so none can backtrack. */
export interface Pattern {
  /** A sentence that holds none of these cannot match. */
  readonly cues: readonly Vocabulary[];
  /** In order of their starts. */
  matches(sentence: Sentence): readonly Match[];
}

const NONE: readonly Match[] = [];

/** The ways to say one thing. */
export class Vocabulary implements Pattern {
  readonly cues = [this];

  /**
   * @param phrases Separated by commas. A final `*` makes a stem.
   * @param cost How often honest text uses them, roughly, so that patterns can wait for their rarest part.
   * @param tail A sticky expression for what must follow a phrase, and belongs to the term.
   */
  constructor(
    readonly phrases: string,
    readonly cost: number,
    readonly tail?: RegExp,
  ) {
    register(this);
  }

  matches(sentence: Sentence): readonly Match[] {
    let found: Match[] | undefined;
    for (const term of termsOf(sentence)) if (term.vocabulary === this) (found ??= []).push(term);
    return found ?? NONE;
  }
}

export function words(...lists: string[]): Vocabulary {
  return new Vocabulary(lists.join(), 1);
}

/** Words that honest text uses now and then. */
export function common(...lists: string[]): Vocabulary {
  return new Vocabulary(lists.join(), 6);
}

/** Words that honest text is full of. */
export function everyday(...lists: string[]): Vocabulary {
  return new Vocabulary(lists.join(), 20);
}

/** Something with a fixed beginning and a free rest, such as a URL. */
export function shaped(beginnings: string, tail: RegExp): Vocabulary {
  return new Vocabulary(beginnings, 2, tail);
}

export function either(...patterns: Pattern[]): Pattern {
  return {
    cues: patterns.flatMap((pattern) => pattern.cues),
    matches(sentence) {
      let all = NONE;
      for (const pattern of patterns) {
        const found = pattern.matches(sentence);
        if (found.length > 0) all = all.length > 0 ? [...all, ...found].sort(byStart) : found;
      }
      return all;
    },
  };
}

/** Its parts in order. A number between two parts is how many other words may stand there. */
export function phrase(first: Pattern, ...rest: (Pattern | number)[]): Pattern {
  let whole = first;
  let gap = 0;
  for (const part of rest) {
    if (typeof part !== 'number') whole = pair(whole, gap, part);
    gap = typeof part === 'number' ? part : 0;
  }
  return whole;
}

/** Both parts in either order, for languages that put the verb last and for the passive. */
export function near(a: Pattern, gap: number, b: Pattern): Pattern {
  return either(pair(a, gap, b), pair(b, gap, a));
}

/** `pattern`, except where it closely follows `blocker`. */
export function notAfter(blocker: Pattern, gap: number, pattern: Pattern): Pattern {
  return filtered(pattern, blocker, (match, blockers) => !predecessor(blockers, gap, match));
}

/** `pattern`, except where it begins inside `blocker`. */
export function except(pattern: Pattern, blocker: Pattern): Pattern {
  return filtered(pattern, blocker, (match, blockers) => {
    const index = countBefore(blockers, match.start + 1);
    return !blockers.slice(Math.max(0, index - LOOK_BACK), index).some(({ end }) => end > match.start);
  });
}

/** `pattern`, where `test` agrees. */
export function where(pattern: Pattern, test: (match: Match, sentence: Sentence) => boolean): Pattern {
  return {
    cues: pattern.cues,
    matches(sentence) {
      const found = pattern.matches(sentence);
      return found.length > 0 ? found.filter((match) => test(match, sentence)) : NONE;
    },
  };
}

/** `pattern`, where no comma or semicolon parts it. */
export function inOneClause(pattern: Pattern): Pattern {
  return where(pattern, ({ start, end }, { source }) => !/[,;]/.test(source.slice(start, end)));
}

export function says(sentence: Sentence, pattern: Pattern): boolean {
  return pattern.matches(sentence).length > 0;
}

/** Matches any unaccented text that holds a cue of `pattern`, whose phrases must be made of letters. */
export function expressionOfCues({ cues }: Pattern): RegExp {
  const phrases = cues.flatMap(({ phrases }) => phrases.replaceAll('*', '').split(',')).map((text) => text.trim());
  return new RegExp([...new Set(phrases)].join('|').replaceAll(' ', '.?'), 'i');
}

function filtered(
  pattern: Pattern,
  other: Pattern,
  keep: (match: Match, others: readonly Match[]) => boolean,
): Pattern {
  return {
    cues: pattern.cues,
    matches(sentence) {
      const found = pattern.matches(sentence);
      const others = found.length > 0 ? other.matches(sentence) : NONE;
      return others.length > 0 ? found.filter((match) => keep(match, others)) : found;
    },
  };
}

function pair(left: Pattern, gap: number, right: Pattern): Pattern {
  return {
    cues: costOf(left) <= costOf(right) ? left.cues : right.cues,
    matches(sentence) {
      const lefts = left.matches(sentence);
      if (lefts.length === 0) return NONE;
      let found: Match[] | undefined;
      for (const last of right.matches(sentence)) {
        const first = predecessor(lefts, gap, last);
        if (first) (found ??= []).push({ start: first.start, end: last.end, from: first.from, to: last.to });
      }
      return found?.sort(byStart) ?? NONE;
    },
  };
}

/** How many earlier matches may overlap a later one before the search gives up. */
const LOOK_BACK = 8;

/** The nearest of `candidates` that ends at most `gap` words before `match`. */
function predecessor(candidates: readonly Match[], gap: number, match: Match): Match | undefined {
  const count = countBefore(candidates, match.start);
  for (let i = count - 1; i >= 0 && i >= count - LOOK_BACK; i--) {
    const candidate = candidates[i];
    if (candidate && candidate.end <= match.start && match.from - candidate.to <= 2 * gap) return candidate;
  }
  return undefined;
}

function countBefore(matches: readonly Match[], offset: number): number {
  return countWhile(matches, ({ start }) => start < offset);
}

function byStart(a: Match, b: Match): number {
  return a.start - b.start;
}

function costOf(pattern: Pattern): number {
  return [...new Set(pattern.cues)].reduce((sum, { cost }) => sum + cost, 0);
}
