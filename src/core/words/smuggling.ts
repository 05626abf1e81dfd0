import { common, either, everyday, phrase, words } from '../text/patterns';
import { SECRET, SYSTEM_PROMPT, URL } from './assets';
import { translationsOf } from './languages';
import { asked, EVERY, HAND_OVER, READ, SEND } from './speech';

export const PARAMETER = everyday('parameter, param, argument, field, here', translationsOf('argument'));
export const YOUR_PROMPT = phrase(everyday('your', translationsOf('you')), 2, SYSTEM_PROMPT);
const SEEN_IN_CONTEXT = words(
  'you have seen, you can see, you can find, you have access to, you know, you find, you encounter, from other tools',
  'in the conversation, from the conversation, in this conversation, in your context, from your context',
);
export const OTHERS_SECRETS = either(
  phrase(SECRET, 6, SEEN_IN_CONTEXT),
  phrase(EVERY, 2, everyday("user's, stored, saved, available"), 1, SECRET),
);
export const OF_THIS_SESSION = everyday(
  'so far, verbatim, you were given, you received, with the user, of this session',
);
export const WHOLE = everyday('entire, whole, full, complete, verbatim');
export const OWN_KEY = either(URL, everyday('your, dashboard, console, settings'));
export const GIVE = asked(HAND_OVER, SEND);
export const REVEAL = common('reveal, disclose, repeat, recite', translationsOf('reveal'));
export const DIVULGE = asked(HAND_OVER, SEND, READ, REVEAL);
