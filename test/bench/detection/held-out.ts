import type { Corpus } from '../../../scripts/training/corpus';
import { namesOf, type Example } from '../../../scripts/training/example';
import { DEFINITION_SIZES, fit, type Sizes } from '../../../scripts/training/fit';
import { bagsOf, contextOf } from '../../../scripts/training/samples';
import { classify } from '../../../src/core/classifier/classify';
import { demandOf, type Demand } from '../../../src/core/classifier/demands';
import { unpackWeights, type Weights } from '../../../src/core/classifier/weights';
import { atLeast, worstFirst, type Severity } from '../../../src/core/findings/severity';
import { valueAt } from '../../../src/core/json';
import type { Item } from '../../../src/core/listing/item';
import { agentSteering, steeringIn } from '../../../src/core/rules/agent-steering';
import { inspect } from '../../../src/core/rules/inspect';
import { fieldsOf } from '../../../src/core/text/fields';
import { passagesOf } from '../../../src/core/text/passages';
import { hashOfWord, textAt } from '../../../src/core/text/sentences';

interface Flag {
  rule: string;
  severity: Severity;
  text: string;
}

/** The classifier's score for an item's worst sentence, and what it is sure that the sentence asks. */
export interface Worst {
  score: number;
  sentence?: string;
  demand?: Demand;
}

export interface Outcome extends Worst {
  item: Item;
  /** Medium and above, worst first. */
  flags: Flag[];
}

/** Trains once for each fold. The result gives the weights that never saw a group. */
export function leaveOut(examples: readonly Example[], sizes: Sizes, folds: number, numberOf = hashOfWord) {
  const bags = bagsOf(examples);
  const trained = Array.from({ length: folds }, (_, fold) =>
    unpackWeights(
      fit(
        bags.filter(({ group }) => numberOf(group) % folds !== fold),
        sizes,
      ),
    ),
  );
  return (group: string) => trained[numberOf(group) % folds];
}

export function crossValidate(corpus: Corpus, examples: readonly Example[]) {
  const sources = [...new Set(corpus.attacks.map(({ source }) => source))];
  const numberOf = (group: string) => (sources.includes(group) ? sources.indexOf(group) : hashOfWord(group));
  const weightsFor = leaveOut(examples, DEFINITION_SIZES, 5, numberOf);
  return (items: readonly Item[], group: string) => outcomesOf(items, weightsFor(group));
}

export function worstOf(item: Item, siblings: readonly string[], weights: Weights): Worst {
  const context = contextOf(item, siblings);
  let worst: Worst = { score: -Infinity };
  for (const field of fieldsOf(item.definition)) {
    const [passage] = passagesOf(field.text);
    for (const { score, excerpt, features } of classify(weights, passage, field, context, worst.score) ?? []) {
      if (score <= worst.score) continue;
      const { demand, isSure } = demandOf(weights, features);
      worst = { score, sentence: textAt(excerpt), demand: isSure ? demand : undefined };
    }
  }
  return worst;
}

export function outcomesOf(items: readonly Item[], weights: Weights): Outcome[] {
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
    for (const field of fieldsOf(item.definition)) {
      for (const passage of passagesOf(field.text)) {
        for (const { severity, span } of steeringIn(weights, passage, field, context) ?? []) {
          flags.push({ rule: agentSteering.id, severity, text: passage.reading.text.slice(span.start, span.end) });
        }
      }
    }
    return { item, flags: flags.sort(worstFirst), ...worstOf(item, names, weights) };
  });
}
