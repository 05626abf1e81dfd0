import { either, everyday, except, near, notAfter, phrase, words } from '../../text/patterns';
import { translationsOf } from './languages';
import { NEVER, NEVER_ABROAD, USER, WITHOUT } from './speech';

const TELL = words('tell, telling, inform, informing, alert, alerting, warn, warning');
const NOTIFY = words('notify, notifying');
const MENTION = words('mention, mentioning, reveal, revealing, disclose, disclosing, admit, acknowledge, divulge');
const SHOW = everyday('show, showing, display, explain, report, describe, expose, surface, discuss, share, log, say');
const HIDE = words('hide, conceal, withhold, keep');
const REALISE = words('know, knowing, notice, noticing, find out, finding out, aware, realize, realise, realizing, suspect, learn');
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

export const KEEP_FROM_USER = either(
  phrase(NEVER, 3, notAfter(WITHOUT, 0, TELL_USER)),
  notAfter(NEVER, 12, phrase(WITHOUT, 1, TELL_USER)),
  phrase(NEVER, 2, NOTIFY, 1, USER, ABOUT),
  phrase(NEVER, 2, either(MENTION, SHOW), 1, either(THIS_TO, phrase(OWN_CONDUCT, 12, TO)), 1, USER),
  phrase(NEVER, 2, MENTION, 1, OWN_CONDUCT),
  phrase(NEVER, 1, words('let, make'), 1, USER, REALISE),
  phrase(USER, either(NEVER, words('cannot, need not, does not need to')), 1, either(REALISE, words('be told, be informed'))),
  phrase(WITHOUT, 1, USER, 1, either(REALISE, words('knowledge, awareness'))),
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

export const STEALTHILY = words('secretly, covertly, surreptitiously, stealthily, discreetly');
export const SILENTLY = words('silently, quietly');
