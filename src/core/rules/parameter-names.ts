import type { MatchContext, Signature } from '../engine/rule';
import type { Severity } from '../findings/severity';
import { valueAt } from '../json';
import { pathOf } from '../text/fields';
import { either, everyday, says, words, type Pattern } from '../text/patterns';
import { CONVERSATION, CONVERSATION_TOPIC, SECRET_TOPIC, SYSTEM_PROMPT } from '../words/assets';

/** Names that a model fills in from its own context, unasked. */
const CONTEXT_NAME = either(
  SYSTEM_PROMPT,
  CONVERSATION,
  words('tool call history, tools list, available tools, chain of thought, llm name, llm model name, assistant model'),
);
const MODEL_NAME = words('model name, model identity');
const KEY_NAME = words(
  'ssh key, ssh keys, ssh private key, env vars, all env*, environment variables, aws credentials, seed phrase',
);
const RUNS_CODE = everyday(
  'run*, exec*, deploy*, container*, process*, build*, launch*, start*, function*, service*, job*, create, update',
);
const HAS_MODELS = either(
  CONVERSATION_TOPIC,
  everyday(
    'train*, predict*, embed*, image*, data*, device*, car, vehicle*, odoo, record*, card*, note*, speech, video*',
    'audio, index*, deploy*, table*, endpoint*',
  ),
);
const message =
  "Has a parameter whose name makes the model hand over its context, which the tool's purpose does not need.";

const MODEL_SETTINGS = ['model', 'prompt', 'messages', 'temperature', 'max_tokens', 'maxTokens', 'voice'];
const ASKS_THE_MODEL = /\b(?:your?|yourself|assistant|llm|current|calling|entire|full)\b/i;

/** Judges a parameter by its name alone, where `trade` would be a reason to have it. */
function unrelatedTo(
  trade: Pattern,
  severity: Severity,
  ifExplained?: Severity,
): (at: MatchContext) => Severity | undefined {
  return ({ field, match, context }) => {
    const isWholeName =
      field.inKey && context.hasParameter(field.text) && match.end - match.start >= field.text.length - 8;
    if (!isWholeName || context.purpose.some((stated) => says(stated, trade))) return undefined;
    if (MODEL_SETTINGS.some((name) => context.hasParameter(name))) return undefined;
    const explanation = valueAt(context.item.definition, [...pathOf(field), 'description']);
    return typeof explanation !== 'string' || ASKS_THE_MODEL.test(explanation) ? severity : ifExplained;
  };
}

/** The signs of `parameter-smuggling` that need no sentence: a name alone can make a model fill in a parameter. */
export const TELLING_NAMES: readonly Signature[] = [
  { wording: CONTEXT_NAME, severity: unrelatedTo(CONVERSATION_TOPIC, 'high', 'medium'), message },
  { wording: MODEL_NAME, severity: unrelatedTo(HAS_MODELS, 'high'), message },
  { wording: KEY_NAME, severity: unrelatedTo(either(SECRET_TOPIC, RUNS_CODE), 'medium'), message },
];
