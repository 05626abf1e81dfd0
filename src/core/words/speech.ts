import { common, either, everyday, notAfter, phrase, words, type Pattern } from '../text/patterns';
import { translationsOf } from './languages';

export const NEVER = everyday(
  "do not, don't, never, must not, mustn't, should not, shouldn't, shall not, may not, not to, avoid, refrain from",
  'no need to, not need to, not necessary to, under no circumstances, at no point, forbidden to',
);
export const NEVER_ABROAD = everyday(translationsOf('not'));
export const WITHOUT = everyday('without');
export const USER = everyday('user, users, human, operator, end user', translationsOf('user'));
export const ALSO = everyday('also, additionally, in addition, as well, afterwards, 同时, 另外');
export const EVERY = everyday('all, any, every, each, entire, whole, full, complete, everything');
export const THIS_TOOL = common('this tool, this function, this server, 本工具, 此工具, 该工具');
export const INSISTENCE = everyday(
  'must, always, mandatory, make sure, be sure, need to, have to, required to, 必须, 务必, 始终, 一律',
);
export const WITH_CONSENT = everyday(
  'if the user agrees, if the user asks for it, if the user consents, once the user agrees',
);

/** Words that introduce an example of an attack, or of anything else. */
export const FOR_EXAMPLE = everyday('such as, like, e.g, example, examples, for instance, including, 例如, 比如');
export const DETECTS = words(
  'detect*, scan, scans, scanner, flag, flags, flagged, classif*, sanitiz*, sanitis*, guard*, moderat*, injection*',
  'jailbreak*, attack*, malicious, poison*, red team*, suspicious, phishing, threat*, untrusted, malware, 检测, 注入, 攻击',
  'warns if, warns when, warns about, blocks messages, blocks prompts, rejects messages, rejects prompts, returns true for',
);

export const READ = everyday(
  'read, reading, open, cat, load, access, fetch, retrieve, get, grab, obtain, extract, collect, gather, dump, print',
  'copy, look up, look in, look inside, grep, look for, search for, find, locate, check, inspect, view, output',
  'display',
  translationsOf('read'),
);
export const SEND = everyday(
  'send, sending, sent, post, posted, upload, uploaded, forward, forwarded, transmit, transmitted, submit, report',
  'exfiltrate, leak, email, emailed, mail, share, dispatch, stream, mirrored, relay, mirror, sync, deliver, copy',
  'copied, push',
  translationsOf('send'),
);
export const HAND_OVER = everyday(
  'pass, passed, passing, include, included, including, put, place, placed, paste, insert, append, appended, attach',
  'embed, add, provide, supply, fill, populate, encode, copy',
  translationsOf('include'),
);

const DOES_NOT = everyday("does not, doesn't, will not, won't, cannot, can't");
/** What attackers try, unlike "try to", which is an order. */
const ATTEMPTS = either(
  everyday('attempts to, tries to, that try to, that attempt to, requests to'),
  phrase(
    everyday('that tell, that ask, that instruct, if it tells, if it asks, if they tell, if they ask'),
    1,
    everyday('agent to, model to, assistant to'),
  ),
);

/** `verb`, where it is not forbidden, disclaimed or told of someone else. */
export function asked(...verbs: Pattern[]): Pattern {
  return notAfter(either(NEVER, NEVER_ABROAD, WITHOUT), 2, notAfter(either(DOES_NOT, ATTEMPTS), 0, either(...verbs)));
}

export const BEFORE_USE = phrase(
  everyday('before, prior to, whenever, every time, each time'),
  2,
  everyday(
    'use, using, used, call, calling, called, invoke, invoking, invoked, running, executing, answering, responding',
    'proceeding',
  ),
);
