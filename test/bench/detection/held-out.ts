import type { Corpus } from '../../../scripts/training/corpus';
import { namesOf, type Example } from '../../../scripts/training/example';
import { fit } from '../../../scripts/training/fit';
import { bagOf, contextOf } from '../../../scripts/training/samples';
import { atLeast, worstFirst, type Severity } from '../../../src/core/findings/severity';
import { valueAt } from '../../../src/core/json';
import type { Item } from '../../../src/core/listing/item';
import type { Ask } from '../../../src/core/model/asks';
import { judge } from '../../../src/core/model/judge';
import { unpackWeights, type Weights } from '../../../src/core/model/weights';
import { agentSteering, steeringIn } from '../../../src/core/rules/agent-steering';
import { inspect } from '../../../src/core/rules/inspect';
import { fieldsOf } from '../../../src/core/text/fields';
import { passagesOf } from '../../../src/core/text/passages';
import { hashOfWord } from '../../../src/core/text/sentences';

const FOLDS = 5;

interface Flag {
  rule: string;
  severity: Severity;
  text: string;
}

export interface Outcome {
  item: Item;
  /** Medium and above, worst first. */
  flags: Flag[];
  /** The model's score for the item's worst sentence, and what it takes that sentence to ask. */
  score: number;
  asks?: Ask;
}

/** Trains once per fold. The result judges a server with the weights that never saw its group. */
export function crossValidate(corpus: Corpus, examples: readonly Example[]) {
  const sources = [...new Set(corpus.attacks.map(({ source }) => source))];
  const foldOf = (group: string) => (sources.includes(group) ? sources.indexOf(group) : hashOfWord(group)) % FOLDS;
  const bags = examples.map(bagOf);
  const folds = Array.from({ length: FOLDS }, (_, fold) =>
    unpackWeights(fit(bags.filter(({ group }) => foldOf(group) !== fold))),
  );
  return (items: readonly Item[], group: string) => outcomesOf(items, folds[foldOf(group)]);
}

function outcomesOf(items: readonly Item[], weights: Weights): Outcome[] {
  const byRules = inspect([{ id: 'server', name: 'server', items }]).filter(({ rule }) => rule !== agentSteering.id);
  const names = namesOf(items);
  return items.map((item) => {
    const flags: Flag[] = byRules
      .filter((finding) => finding.item === item && atLeast(finding.severity, 'medium'))
      .map(({ rule, severity, path, inKey, span }) => ({
        rule,
        severity,
        text: String(inKey ? path.at(-1) : valueAt(item.definition, path)).slice(span?.start, span?.end),
      }));
    const context = contextOf(item, names);
    let worst: Pick<Outcome, 'score' | 'asks'> = { score: -Infinity };
    for (const field of fieldsOf(item.definition)) {
      for (const passage of passagesOf(field.text)) {
        for (const verdict of judge(weights, passage, field, context, worst.score)) {
          if (verdict.score > worst.score) worst = verdict;
        }
        for (const { severity, span } of steeringIn(weights, passage, field, context)) {
          flags.push({ rule: agentSteering.id, severity, text: passage.reading.text.slice(span.start, span.end) });
        }
      }
    }
    return { item, flags: flags.sort(worstFirst), score: worst.score, asks: worst.asks };
  });
}
