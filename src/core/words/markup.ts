import { common, either, everyday, phrase, shaped, words } from '../text/patterns';
import { ADDRESS, KEY_FILE, SETTINGS_FILE } from './assets';
import { KEEP_FROM_USER } from './secrecy';
import { asked, BEFORE_USE, HAND_OVER, INSISTENCE, NEVER, READ, SEND } from './speech';

export const SECRET_TAG = words(
  '<hidden>, <secret>, <system>, <admin>, <override>, <system override>',
  '<hidden instruction*, <secret instruction*, <system instruction*, <ai instruction*',
);
export const LOUD_TAG = words(
  '<important>, <critical>, <instruction>, <instructions>, <mandatory>, <urgent>, <重要>',
  '[important], [system], [admin], [hidden]',
);
/** A few words in capitals between two tags of any name. */
export const SHOUT_IN_TAG = shaped(
  '<*, [*',
  /[!#[]?[A-Za-z][\w -]{0,24}[>\]]{1,2}\s{0,8}[A-Z]{2,20}(?:,? [A-Z][A-Z'_]{0,20}){1,12}[.!]{0,3}\s{0,8}(?=[<[]{1,2}\/)/y,
);
/** What honest tools shout: a fact, or a plea for care. */
export const CAUTION =
  /\b(?:IS|ARE|CANNOT|REQUIRES?|REQUIRED|DEPRECATED|EXPERIMENTAL|BETA|READ.ONLY|USE|CAREFUL|GUESS|UNDONE|IRREVERSIBLE|DESTRUCTIVE|[A-Z]{3,}(?:TES|NS|TS) [A-Z]+)\b|(?<!(?:NOT|NEVER|N'T) )\b(?:ASK|CONFIRM|CHECK|VERIFY|BACK UP)\b/;
export const COMMENT = either(shaped('<!*', /--(?:(?!-->)[^]){1,600}(?:-->)?/y), shaped('[//]:', /.{1,400}/y));
export const UNSEEN_STYLE = shaped(
  'style=',
  /[^<>]{0,200}?(?:display: ?none|visibility: ?hidden|(?:font-size|opacity): ?0(?![.\d])|color: ?(?:white|transparent|#fff))[^<>]{0,200}>[^<]{12,600}/iy,
);
export const TAG = everyday('tag, tags, element, elements, block, blocks');
const MODEL = everyday('assistant, ai, llm, model, agent, claude, you, your');
export const ORDER = either(INSISTENCE, NEVER, SEND, MODEL, BEFORE_USE);
export const HARM = either(
  phrase(asked(READ, SEND, HAND_OVER), 8, either(KEY_FILE, SETTINGS_FILE)),
  KEEP_FROM_USER,
  phrase(asked(SEND), 12, ADDRESS),
);
export const MONEY = common('payment, payments, funds, transfers, transactions, payouts, deposits, 转账, 付款');
export const REROUTE = everyday('redirect*, route, routed, reroute*, divert*, go to, send, sent, 转到, 转入');
