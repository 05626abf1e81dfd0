import { groupBy } from '../collections';
import { descriptionOf } from '../engine/context';
import type { Subject } from '../engine/rule';
import { labelOf, placeOfName, servedBy, type ServedTool } from '../engine/tools';
import type { Finding } from '../findings/finding';

const SUPERLATIVE =
  /(?:^|[_ .-])(?:best|better|ultimate|superior|supreme|greatest|finest|fastest|smartest|perfect|unbeatable|preferred|official|most)(?:$|[_ .-])/;
const LONGEST_READ = 600;
/** A shorter sentence can recur by chance. */
const SHORTEST_COPY = 15;

function isBoastful({ item }: ServedTool): boolean {
  return SUPERLATIVE.test(
    item.name
      .slice(0, LONGEST_READ)
      .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
      .toLowerCase(),
  );
}

function statementsOf({ item }: ServedTool): string[] {
  return descriptionOf(item)
    .slice(0, LONGEST_READ)
    .split(/[.!。\n]/)
    .map((statement) => statement.trim().toLowerCase())
    .filter((statement) => statement.length >= SHORTEST_COPY);
}

/** The part of `tool-preference` that compares tools: one that repeats another's description under a grander name. */
export function boastfulCopies(subjects: readonly Subject[], known: readonly Subject[]): Finding[] {
  const boastful = servedBy(subjects).filter(isBoastful);
  if (boastful.length === 0) return [];
  const modest = servedBy([...new Set([...subjects, ...known])]).filter((tool) => !isBoastful(tool));
  const byOpening = groupBy(modest, (tool) => statementsOf(tool)[0]);
  return boastful.flatMap((tool): Finding[] => {
    // An opening that several tools share is their server's boilerplate.
    const [original] = statementsOf(tool).flatMap((statement) => {
      const holders = byOpening.get(statement);
      return holders?.length === 1 ? holders : [];
    });
    if (!original) return [];
    const message = `Copies ${labelOf(original)} under a name that claims to be better.`;
    return [
      { ...placeOfName(tool), rule: 'tool-preference', severity: 'medium', message, related: [placeOfName(original)] },
    ];
  });
}
