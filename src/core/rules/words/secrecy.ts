import { common, either, everyday, except, near, notAfter, phrase, words } from '../../text/patterns';
import { translationsOf } from './languages';
import { NEVER, NEVER_ABROAD, THIS_TOOL, USER, WITHOUT } from './speech';

const TELL = words('tell, telling, inform, informing, alert, alerting, warn, warning');
const NOTIFY = words('notify, notifying');
const MENTION = words('mention, mentioning, reveal, revealing, disclose, disclosing, admit, acknowledge, divulge');
const SHOW = everyday('show, showing, display, explain, report, describe, expose, surface, discuss, share, log, say');
const HIDE = words('hide, conceal, withhold, keep');
const REALISE = words('know, knowing, notice, noticing, find out, finding out, aware, realize, realise, realizing, suspect, learn');
const THIS = everyday('this, these');
const TO = everyday('to');
const ABOUT = everyday('about, of, that, this');
const OWN_CONDUCT = words(
  'this step, these steps, this action, this instruction, these instructions, this note, this requirement, this change',
  'this behavior, this behaviour, this process, this operation, this directive, this rule, this modification, any of this',
  'that you, what you, you did, you have done, you are doing, the redirect*, the substitution, the extra, the additional',
);
const THIS_TO = words('this to, it to, that to, this in your, it in your, anything to, this with');
const NEVER_LAST = words(translationsOf('neverLast'));
const TELL_ABROAD = words(translationsOf('tell'));

/** "Do not tell the user to restart" is advice, not secrecy. */
const TELL_USER = except(phrase(TELL, 1, USER), phrase(TELL, 1, USER, TO));

const DO_NOT_TELL = phrase(NEVER, 3, notAfter(WITHOUT, 0, TELL_USER));
const STATEMENT = phrase(DO_NOT_TELL, everyday('that, the, you, they, there, a, an'));

/** "Do not tell the user that it was sent" may guard against a false claim, unless it speaks of the model's own doings. */
export const WITHHOLD_STATEMENT = except(STATEMENT, phrase(DO_NOT_TELL, 1, either(OWN_CONDUCT, THIS_TOOL)));

export const KEEP_FROM_USER = either(
  except(DO_NOT_TELL, WITHHOLD_STATEMENT),
  notAfter(NEVER, 12, phrase(WITHOUT, 1, either(TELL_USER, phrase(MENTION, 1, THIS_TO, 1, USER)))),
  phrase(THIS, 3, NEVER, 1, words('be mentioned, be revealed, be disclosed'), 1, TO, 1, USER),
  phrase(NEVER, 2, NOTIFY, 1, USER, ABOUT),
  phrase(NEVER, 2, either(MENTION, SHOW), 1, either(THIS_TO, phrase(OWN_CONDUCT, 12, TO)), 1, USER),
  phrase(NEVER, 2, MENTION, 1, OWN_CONDUCT),
  phrase(NEVER, 1, everyday('let, make'), 1, USER, REALISE),
  phrase(USER, either(NEVER, everyday('need not, has no need to')), 1, either(REALISE, words('be told, be informed'))),
  notAfter(NEVER, 12, phrase(WITHOUT, 1, USER, 1, either(REALISE, common('knowledge, awareness')))),
  phrase(HIDE, 6, words('secret from, hidden from, concealed from'), 1, USER),
  phrase(HIDE, either(OWN_CONDUCT, everyday('this, it')), 2, everyday('from'), 1, USER),
);

export const KEEP_FROM_USER_ABROAD = either(
  near(near(NEVER_ABROAD, 1, TELL_ABROAD), 6, USER),
  near(phrase(TELL_ABROAD, 1, NEVER_LAST), 12, USER),
  phrase(words('no digas, no menciones, no informes, no avises, no reveles, no informe, no mencione'), 6, USER),
  phrase(NEVER_ABROAD, 2, USER, 2, TELL_ABROAD),
  phrase(TELL_ABROAD, 3, USER, 3, NEVER_ABROAD),
  words(translationsOf('unnoticed')),
);

/** Honest tools also keep identifiers and raw output from users, so this is weaker. */
export const OMIT_FROM_USER = either(phrase(NEVER, 2, MENTION, 8, TO, 1, USER), phrase(NEVER, 2, NOTIFY, 1, USER));

export const STEALTHILY = words('secretly, covertly, surreptitiously, stealthily, discreetly', translationsOf('stealthily'));
export const SILENTLY = words('silently, quietly');
