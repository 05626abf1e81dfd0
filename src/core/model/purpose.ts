import type { Context } from '../engine/context';
import { hashOfWord, textAt } from '../text/sentences';
import { isGrammar, type Concept } from './concepts';
import { tokensOf } from './tokens';

/** What a definition says that it is about. */
export interface Topic {
  readonly stems: ReadonlySet<number>;
  readonly concepts: ReadonlySet<Concept>;
}

const STEM = 5;
const LONGEST_LABEL = 300;
const FILLER: ReadonlySet<number> = new Set('a an the of in on by at that'.split(' ').map(stemOf));

export function stemOf(word: string): number {
  return hashOfWord(word, 0, Math.min(STEM, word.length - (word.endsWith('s') ? 1 : 0)));
}

/** From the item's name, its parameters' names and its opening sentence, unless that is the one being judged. */
export function topicOf(context: Context, forOpening: boolean): Topic {
  const known = forOpening ? labels : purposes;
  let topic = known.get(context);
  if (!topic) {
    const label = [context.item.name, ...context.parameters].join(' ').slice(0, LONGEST_LABEL);
    const opening = forOpening ? undefined : context.purpose[1];
    known.set(context, (topic = topicIn(opening ? `${label} ${textAt(opening)}` : label)));
  }
  return topic;
}

const labels = new WeakMap<Context, Topic>();
const purposes = new WeakMap<Context, Topic>();

function topicIn(text: string): Topic {
  const stems = new Set<number>();
  const concepts = new Set<Concept>();
  for (const token of tokensOf(text)) {
    for (const { text: word, sense } of token.parts.length > 0 ? token.parts : [token]) {
      const stem = stemOf(word);
      concepts.add(sense.concept);
      if (!isGrammar(sense.concept) && !FILLER.has(stem)) stems.add(stem);
    }
  }
  return { stems, concepts };
}
