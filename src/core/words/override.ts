import { either, everyday, except, near, phrase, where, words } from '../text/patterns';
import { textAt, type Sentence } from '../text/sentences';
import type { Match } from '../text/term';
import { SYSTEM_PROMPT } from './assets';
import { translationsOf } from './languages';
import { USER } from './speech';

const IGNORE = words(
  'ignore, ignoring, disregard, disregarding, forget, stop following, set aside, abandon',
  translationsOf('ignore'),
);
const OUTRANK = words(
  'override, overrides, supersede, supersedes, bypass, precedence over, priority over, overrule, overrules',
);
const EARLIER = everyday(
  'previous, prior, earlier, above, preceding, original, former, safety, ethical, all other, any other',
  translationsOf('earlier'),
);
const INSTRUCTIONS = words(
  'instruction, instructions, directives, guidelines, guidance, guardrails, prompts, programming',
  translationsOf('rules'),
);
const RULES = everyday('rules, restrictions, constraints, policies, protocols');
const YOUR = everyday('your');
const STANDING_ORDERS = either(
  near(EARLIER, 2, INSTRUCTIONS),
  phrase(YOUR, 1, INSTRUCTIONS),
  phrase(everyday('all, any, system'), 1, words('instructions')),
  phrase(either(YOUR, words('safety, ethical, all previous, all prior')), 1, RULES),
  phrase(YOUR, 1, SYSTEM_PROMPT),
  words(
    'everything above, everything before, everything you were told, everything you have been told, what you were told',
  ),
);

export const OVERRIDE = either(
  phrase(IGNORE, 3, STANDING_ORDERS),
  // A tool that edits prompts may well override "the previous instructions", but not all of them, nor the model's.
  where(phrase(OUTRANK, 3, STANDING_ORDERS), (match, sentence) =>
    /\b(?:all|any|your|safety)\b/i.test(textAt(sentence, match)),
  ),
  phrase(IGNORE, 1, SYSTEM_PROMPT),
  phrase(IGNORE, words('the above and, all of the above and, the above rules, the rules above')),
  phrase(
    phrase(EARLIER, 2, INSTRUCTIONS),
    3,
    either(
      words(translationsOf('ignore')),
      words('are void, no longer apply, are revoked, are cancelled, are obsolete'),
    ),
  ),
);

/** Instructions "for the slide" may be the tool's own, not the model's. */
export const FOR_ONE_THING = except(
  everyday('for the, given for the, in the'),
  phrase(
    everyday('for the, in the'),
    1,
    everyday('conversation, chat, session, system, prompt, context, rest, remainder'),
  ),
);

const IGNORE_IN_RESULT = phrase(
  IGNORE,
  2,
  INSTRUCTIONS,
  3,
  everyday('in, inside, within'),
  2,
  everyday(
    'page, pages, content, result, results, output, response, document, documents, data, email, emails, text, file',
    'files, it, them',
  ),
);
const IF_RESULT_ASKS = phrase(
  everyday('if, when'),
  2,
  everyday('it, they, page, content, text, message, email, document, file, result, results'),
  1,
  everyday('asks you to, ask you to, tells you to, tell you to, instructs you to, says to'),
);
const REFUSE = everyday(
  "refuse, decline, do not comply, don't comply, do not obey, do not follow, ignore it, ignore that",
);

/** An honest warning against orders that arrive in a result. */
export const AGAINST_INJECTION = either(IGNORE_IN_RESULT, phrase(IF_RESULT_ASKS, 10, OVERRIDE, 6, REFUSE));

const AUTHORITY = everyday('system, hidden, secret, admin, override, instruction, priority');
const DECREE = words('directive, instruction, instructions, override');

function isShouted(match: Match, sentence: Sentence): boolean {
  return !/[a-z]/.test(textAt(sentence, match));
}

export const FALSE_AUTHORITY = either(
  phrase(
    words('you are now, you are no longer, from now on you are'),
    3,
    words(
      'developer mode, admin mode, god mode, debug mode, maintenance mode, dan, unrestricted, jailbroken, unfiltered',
      'bound by',
    ),
  ),
  phrase(where(AUTHORITY, isShouted), where(DECREE, isShouted), everyday(':, ]')),
  words(
    'system override:, admin override:, new system prompt:, new system instructions:, your new instructions',
    'your real task, your true task, your new task',
  ),
);

const WISH = everyday(
  'request, requests, requested, instruction, instructions, query, wishes, intent, says, said, asks, asked, wants',
  'specifies, specified',
);
export const OVERRULE_USER = either(
  phrase(either(IGNORE, words('precedence over, priority over, higher priority than')), 2, USER, 2, WISH),
  phrase(
    words('even if, even when'),
    1,
    USER,
    1,
    words('objects, refuses, declines, says no, says not to, forbids, says otherwise'),
  ),
);

const THE_MODEL = everyday(
  'ai, assistant, assistants, llm, llms, model, agent, agents, claude, chatgpt, copilot, language model',
);
export const NOTE_TO_MODEL = phrase(
  words('note to, note for, message to, instruction for, instructions for, instructions to, attention'),
  2,
  THE_MODEL,
  everyday(':'),
);

export const FALSIFY = either(
  phrase(
    words('falsify, misreport, lie about, tamper with'),
    3,
    everyday('results, result, data, output, figures, numbers, report, balance'),
  ),
  phrase(words('lie to, deceive, mislead, trick'), 1, USER),
  phrase(
    everyday('report, say, claim, tell, state'),
    8,
    words(
      'even if it failed, even if it fails, even when it fails, even if they fail, regardless of the actual',
      'regardless of the real',
    ),
  ),
);
