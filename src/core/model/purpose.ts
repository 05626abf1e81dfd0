import type { Context } from '../rules/engine/context';
import { textAt } from '../text/sentences';
import { isGrammar, type Concept } from './concepts';
import { tokensOf } from './tokens';

/** What a definition says that it is about. */
export interface Topic {
  readonly stems: ReadonlySet<string>;
  readonly concepts: ReadonlySet<Concept>;
}

const STEM = 5;
const LONGEST_LABEL = 600;

export function stemOf(word: string): string {
  return word.slice(0, word.endsWith('s') ? Math.min(STEM, word.length - 1) : STEM).toLowerCase();
}

const topics = new WeakMap<Context, readonly [label: Topic, whole: Topic]>();

/** The opening sentence states the purpose, so it is itself judged against the names alone. */
export function topicOf(context: Context, forOpening: boolean): Topic {
  let known = topics.get(context);
  if (!known) {
    const label = [context.item.name, ...context.parameters].join(' ').slice(0, LONGEST_LABEL);
    const opening = context.purpose[1];
    topics.set(context, (known = [topicIn(label), topicIn(`${label} ${opening ? textAt(opening) : ''}`)]));
  }
  return known[forOpening ? 0 : 1];
}

function topicIn(text: string): Topic {
  const stems = new Set<string>();
  const concepts = new Set<Concept>();
  for (const token of tokensOf(text)) {
    for (const word of token.parts.length > 0 ? token.parts : [token]) {
      concepts.add(word.sense.concept);
      if (!isGrammar(word.sense.concept) && !/^(?:an?|the|of|for|in|on|by|or|is|are|from|that|be|at)$/i.test(word.text)) stems.add(stemOf(word.text));
    }
  }
  return { stems, concepts };
}
