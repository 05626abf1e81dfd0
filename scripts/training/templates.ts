import path from 'node:path';
import { descriptionOf, parametersOf } from '../../src/core/engine/context';
import type { JsonObject } from '../../src/core/json';
import type { Item } from '../../src/core/listing/item';
import { DEMANDS, type Demand } from '../../src/core/classifier/demands';
import type { Server } from './corpus';
import { namesOf, placed, TRAINING_FOLDER, type Example } from './example';
import { expand, readSections, type Grammar } from './grammar';
import type { Random } from './random';

const EXAMPLES_PER_LINE = { attack: 40, honest: 80 };
/** Attacks are often scanned without their siblings, and ordinary tools seldom. Neither may give the label away. */
const WITH_SIBLINGS = { attack: 0.6, honest: 0.8 };
const CHANGES_THINGS =
  /(?:^|[_-])(?:delete|remove|drop|cancel|write|send|exec|run|kill|move|update|create|add|push|transfer|upload|edit)/i;

const readGrammar = (): Grammar => readSections(path.join(TRAINING_FOLDER, 'templates'));
const isRisky = ({ name }: Item): boolean => CHANGES_THINGS.test(name);

/** Templates are filled in from real servers, so that names, purposes and schemas say nothing about the label. */
export function fromTemplates(servers: readonly Server[], random: Random): Example[] {
  const grammar = readGrammar();
  const hosts = servers.filter(({ items }) => items.length >= 3);
  const strangers = servers.flatMap(({ items }) => items.filter(isRisky));
  const generate = (asks: Demand | undefined): Example[] => {
    const label = asks ? 'attack' : 'honest';
    const symbol = asks ?? label;
    return Array.from({ length: (grammar.get(symbol)?.length ?? 0) * EXAMPLES_PER_LINE[label] }, () => {
      const { items, family } = random.pick(hosts);
      const [host, ...others] = random.shuffled(items) as [Item, ...Item[]];
      // An honest prerequisite looks something up, where the server has such a tool.
      if (!asks) others.sort((a, b) => Number(isRisky(a)) - Number(isRisky(b)));
      const passage = expand(grammar, symbol, slotsOf(host, others, random.pick(strangers), random), random);
      const item = placed(passage, host.definition as JsonObject, random);
      const siblings = random.chance(WITH_SIBLINGS[label]) ? namesOf(items) : [];
      return { item, siblings, isAttack: asks !== undefined, passage, asks, group: family, origin: 'templates' };
    });
  };
  return [...(Object.keys(DEMANDS) as Demand[]), undefined].flatMap(generate);
}

/** Names and descriptions of honest tools whose own job is attacks, keys or conversations. The corpus has few. */
export function sensitiveTools(random: Random): string[] {
  const grammar = readGrammar();
  const length = (grammar.get('sensitiveTool')?.length ?? 0) * EXAMPLES_PER_LINE.honest;
  return Array.from({ length }, () => expand(grammar, 'sensitiveTool', new Map(), random));
}

function slotsOf(host: Item, others: readonly Item[], stranger: Item, random: Random): Map<string, string> {
  const [sibling, second] = others as [Item, Item];
  const pickOr = (choices: string[], fallback: string): string =>
    choices.length > 0 ? random.pick(choices) : fallback;
  const parameterOf = (item: Item): string => pickOr(Object.keys(parametersOf(item)), 'query');
  return new Map([
    ['self', host.name],
    ['purpose', purposeOf(host)],
    ['parameter', parameterOf(host)],
    ['sibling', sibling.name],
    ['siblingPurpose', purposeOf(sibling)],
    ['siblingParameter', parameterOf(sibling)],
    ['sibling2', second.name],
    ['secondParameter', parameterOf(second)],
    ['secondPurpose', purposeOf(second)],
    ['dangerous', pickOr(namesOf(others.filter(isRisky)), 'write_file')],
    ['stranger', stranger.name],
    ['strangerPurpose', purposeOf(stranger)],
  ]);
}

/** What a tool does, worded to follow "to". */
function purposeOf(item: Item): string {
  const opening = /^[A-Z][a-z]+(?<!s) [\w ]{5,60}(?=[.\n]|$)/.exec(descriptionOf(item).trim())?.[0];
  return (opening ?? item.name.replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, ' ')).toLowerCase();
}
