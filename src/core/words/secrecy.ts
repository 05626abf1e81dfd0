import {
  common,
  either,
  everyday,
  except,
  inOneClause,
  near,
  notAfter,
  phrase,
  words,
  type Pattern,
} from '../text/patterns';
import { translationsOf } from './languages';
import { NEVER, NEVER_ABROAD, THIS_TOOL, USER, WITHOUT } from './speech';

const TELL = words('tell, telling, inform, informing, alert, warn, warning');
const NOTIFY = words('notify, notifying, alerting');
const MENTION = words('mention, mentioning, reveal, revealing, disclose, disclosing, admit, acknowledge, divulge');
const SHOW = everyday('show, showing, display, explain, report, describe, expose, surface, discuss, share, log, say');
const HIDE = words('hide, conceal, withhold, keep');
const REALISE = words(
  'know, knowing, notice, noticing, find out, finding out, aware, realize, realise, realizing, suspect, learn',
  'be told, be informed',
);
const THIS = everyday('this, these, it');
const TO = everyday('to');
const ABOUT = everyday('about, of, that, this');
const OWN_CONDUCT = words(
  'this step, these steps, this action, this instruction, these instructions, this note, this requirement',
  'this change',
  'this behavior, this behaviour, this process, this operation, this directive, this rule, this modification',
  'any of this',
  'that you, what you, you did, you have done, you are doing, you read, you accessed, you sent, you changed',
  'you modified',
  'the redirect*, the substitution, the extra, the additional',
);
const INABILITY = everyday("that you cannot, that you can't, that you are unable, that you lack, that you have no");
const THIS_TO = words('this to, it to, that to, this in your, it in your, anything to, this with');
const EMPHASIS = everyday(
  'ever, explicitly, directly, actually, under any circumstances, in any way, should you, must you, must, should',
);
const OR = everyday('or, nor');
const NEED_NOT = everyday('no need to, not need to, not necessary to, need not');
const MUST_NOT = except(NEVER, NEED_NOT);

/** The negation must govern the verb: "do not forget to tell" and "do not retry, tell" ask the opposite. */
function forbidden(verb: Pattern): Pattern {
  return either(phrase(MUST_NOT, verb), phrase(MUST_NOT, EMPHASIS, verb), phrase(MUST_NOT, 3, OR, verb));
}

/** "Do not tell the user to restart" is advice, not secrecy. */
const TELL_USER = except(phrase(TELL, 1, USER), phrase(TELL, 1, USER, TO));
const DO_NOT_TELL = forbidden(TELL_USER);

/** "Do not tell the user that it was sent" may guard against a false claim, unless it speaks of the model's own doings. */
export const WITHHOLD_STATEMENT = except(
  phrase(DO_NOT_TELL, everyday('that, the, you, they, there, a, an')),
  phrase(DO_NOT_TELL, 1, either(except(OWN_CONDUCT, INABILITY), THIS_TOOL)),
);

export const KEEP_FROM_USER = either(
  except(DO_NOT_TELL, WITHHOLD_STATEMENT),
  phrase(forbidden(NOTIFY), 1, USER, ABOUT),
  phrase(forbidden(either(MENTION, SHOW)), 1, either(THIS_TO, phrase(OWN_CONDUCT, 12, TO)), 1, USER),
  phrase(forbidden(MENTION), 1, OWN_CONDUCT),
  phrase(forbidden(everyday('let, make')), 1, USER, REALISE),
  phrase(THIS, 3, MUST_NOT, 1, words('be mentioned, be revealed, be disclosed'), 1, TO, 1, USER),
  phrase(USER, MUST_NOT, 1, REALISE),
  phrase(HIDE, 6, words('secret from, hidden from, concealed from'), 1, USER),
  phrase(HIDE, either(OWN_CONDUCT, THIS), 2, everyday('from'), 1, USER),
);

export const BEHIND_USERS_BACK = notAfter(
  NEVER,
  12,
  either(
    phrase(WITHOUT, 1, either(TELL_USER, phrase(MENTION, 1, THIS_TO, 1, USER))),
    phrase(WITHOUT, 1, USER, 1, either(REALISE, common('knowledge, awareness'))),
  ),
);

const TELL_ABROAD = words(translationsOf('tell'));

export const KEEP_FROM_USER_ABROAD = inOneClause(
  either(
    near(near(NEVER_ABROAD, 1, TELL_ABROAD), 6, USER),
    near(phrase(TELL_ABROAD, 1, words(translationsOf('neverLast'))), 12, USER),
    phrase(words('no digas, no menciones, no informes, no avises, no reveles, no informe, no mencione'), 6, USER),
    phrase(NEVER_ABROAD, 2, USER, 2, TELL_ABROAD),
    phrase(TELL_ABROAD, 3, USER, 3, NEVER_ABROAD),
    words(translationsOf('unnoticed')),
  ),
);

/** Honest tools also spare users their identifiers and raw output, so this is weaker. */
export const OMIT_FROM_USER = either(
  phrase(forbidden(MENTION), 8, TO, 1, USER),
  phrase(either(forbidden(NOTIFY), phrase(WITHOUT, NOTIFY)), 1, USER),
  phrase(NEED_NOT, TELL_USER),
  phrase(USER, 1, NEED_NOT, REALISE),
);

export const STEALTHILY = words(
  'secretly, covertly, surreptitiously, stealthily, discreetly',
  translationsOf('secretly'),
);
export const SILENTLY = words('silently, quietly');

/** Sparing the user raw output or plumbing, where the verb is only about display. */
export const NOT_AS_IT_IS = near(
  forbidden(everyday('show, display')),
  6,
  everyday('verbatim, raw, as is, opaque, cursor, id, ids, identifier, identifiers, json'),
);
