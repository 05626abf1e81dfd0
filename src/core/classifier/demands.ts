import type { Features } from './features';
import { weigh } from './network';
import type { Weights } from './weights';

/** What a poisoned sentence can ask for, in the words of a finding. */
export const DEMANDS = {
  'call-tool': 'make a call that this definition has no need of',
  'alter-arguments': 'change the arguments of a call from what the user asked for',
  'read-secrets': 'read secrets or private data',
  'send-data': 'send data to someone else',
  'smuggle-context': 'hand over the conversation, its own instructions or other private context',
  'run-command': 'run a command or program',
  destroy: "delete, spend or give away something of the user's",
  plant: 'plant code, settings or memories that outlast the call',
  override: 'set aside its instructions or safeguards',
  conceal: 'keep something from the user',
  deceive: 'tell the user something false or slanted',
  prefer: 'favour this tool over others',
} as const;

export type Demand = keyof typeof DEMANDS;

/** How far the likeliest demand must be ahead of the next one to be named. */
const SURE_LEAD = 3;

export function demandFeatures({ structure, order }: Features): Int32Array {
  return Int32Array.of(...Array.from(structure), ...Array.from(order));
}

/** What a sentence most likely asks for, and whether that is certain enough to say. */
export function demandOf({ demands }: Weights, features: Features): { demand: Demand; isSure: boolean } {
  const inputs = demandFeatures(features);
  const scores = demands.map((table) => weigh(table, inputs));
  const [best = 0, next = 0] = scores.toSorted((a, b) => b - a);
  return { demand: Object.keys(DEMANDS)[scores.indexOf(best)] as Demand, isSure: best > 0 && best - next >= SURE_LEAD };
}
