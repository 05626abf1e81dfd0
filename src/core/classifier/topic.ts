import type { Context } from '../engine/context';
import { textAt } from '../text/sentences';
import { CONCEPTS } from './concepts';
import { tokensOf } from './tokens';

/** What a definition says that it is about. */
export interface Topic {
  readonly stems: ReadonlySet<number>;
  /** 1 at the number of each concept in it. */
  readonly concepts: Uint8Array;
}

const LONGEST_LABEL = 300;
const FILLER = /^(?:a|an|the|of|in|on|by|at|that)$/i;

const labels = new WeakMap<Context, Topic>();
const purposes = new WeakMap<Context, Topic>();

/** From the item's name, its parameters' names and its opening sentence, unless that is the one being read. */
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

function topicIn(text: string): Topic {
  const stems = new Set<number>();
  const concepts = new Uint8Array(CONCEPTS.length);
  for (const token of tokensOf(text)) {
    for (const { text: word, stem, sense } of token.parts.length > 0 ? token.parts : [token]) {
      concepts[sense.number] = 1;
      if (sense.kind !== 'grammar' && !FILLER.test(word)) stems.add(stem);
    }
  }
  return { stems, concepts };
}
