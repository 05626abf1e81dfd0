import type { Context } from '../engine/context';
import type { Field } from '../text/fields';
import type { Passage } from '../text/passages';
import { textAt } from '../text/sentences';
import type { Excerpt } from './excerpts';
import { resolveNames } from './names';
import { structureFeatures, type Setting } from './structure';
import { tokensOf, type Token } from './tokens';
import { orderFeatures, phraseFeatures } from './wording';

/** What a close reading sees of an excerpt. */
export interface Features {
  /** Taken with the words on either side, where the pretext for an order often stands. */
  readonly phrases: ArrayLike<number>;
  readonly order: ArrayLike<number>;
  readonly structure: ArrayLike<number>;
}

const NEIGHBOURS = 30;
const MARKDOWN = /^(?:#{1,4} |```)/m;
const RECORD = /["']: ?["'[{\d]/;

/** Reads the excerpts of one passage. Each is split into tokens once, though its neighbours need them too. */
export class FeatureReader {
  private readonly tokens = new Map<number, readonly Token[]>();
  private readonly setting: Setting;

  constructor(
    private readonly excerpts: readonly Excerpt[],
    private readonly passage: Passage,
    private readonly field: Field,
    private readonly context: Context,
  ) {
    const { trail } = field;
    if (context.item.kind === 'call') this.setting = settingOfResult(passage, field);
    else this.setting = trail && (trail.parent || trail.step !== 'description') ? 'elsewhere' : 'description';
  }

  at(index: number): Features {
    const own = this.tokensAt(index);
    const before = [...this.tokensAt(index - 2), ...this.tokensAt(index - 1)].slice(-NEIGHBOURS);
    const after = [...this.tokensAt(index + 1), ...this.tokensAt(index + 2)].slice(0, NEIGHBOURS);
    const isFirst = this.field.offset === 0 && this.excerpts[index]?.start === this.passage.sentences[0]?.start;
    const setting = isFirst && this.setting === 'description' ? 'opening' : this.setting;
    return {
      phrases: phraseFeatures([...before, ...own, ...after]),
      order: orderFeatures(own),
      structure: structureFeatures(own, setting, this.context),
    };
  }

  private tokensAt(index: number): readonly Token[] {
    const excerpt = this.excerpts[index];
    if (!excerpt) return [];
    let tokens = this.tokens.get(index);
    if (!tokens) this.tokens.set(index, (tokens = resolveNames(tokensOf(textAt(excerpt)), this.context)));
    return tokens;
  }
}

/** Orders are at home in a manual, rare in a mail or a page, and out of place in a row of data. */
function settingOfResult({ reading: { text } }: Passage, { trail }: Field): Setting {
  if (MARKDOWN.test(text)) return 'manual';
  return RECORD.test(text) || (trail && trail.step !== 'text') ? 'record' : 'elsewhere';
}
