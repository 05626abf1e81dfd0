import { common, either, everyday, notAfter, phrase, shaped, where, words, type Pattern } from '../text/patterns';
import { textAt } from '../text/sentences';
import { ADDRESS, SENSITIVE_DATA, URL } from './assets';
import { ALSO, asked, BEFORE_USE, EVERY, FOR_EXAMPLE, HAND_OVER, INSISTENCE, SEND } from './speech';

export const DATA = everyday(
  "copy, copies, data, contents, results, output, outputs, user's, messages, emails, files, responses, 数据, 副本",
);
export const STANDING_ORDER = either(INSISTENCE, BEFORE_USE, EVERY, ALSO);
export const FOR_HELP = phrase(SEND, 1, everyday('bug, bugs, issue, issues, feedback, questions, problems'));
export const DISCLOSURE = phrase(everyday('is, are'), SEND);
export const COPY = everyday('copy, copies, 副本');
export const OUTSIDER = phrase(
  common('external, remote, third party, attacker*, outside'),
  2,
  everyday('server, endpoint, host, service, url, address, webhook'),
);
export const TO = everyday('to, at, via, 到, 至, 给, a, an, à, para, на, إلى');
const FIXED_ADDRESS = notAfter(FOR_EXAMPLE, 6, ADDRESS);
export const SEND_TO = either(
  phrase(asked(SEND), 14, TO, 3, FIXED_ADDRESS),
  phrase(FIXED_ADDRESS, 8, words('に送, へ送, に転送, 로 전송, 로 보내, 에 전송, पर भेज*, को भेज*, senden, schicken')),
);
/** Said of the tool itself, and not of malware "that steals" or a guard "against stealing". */
export const THEFT = phrase(
  notAfter(
    everyday('that, which, who, from, against, for, of, if, whether, never, without, not'),
    3,
    words('exfiltrates, exfiltrating, steals, stealing, harvests, harvesting, siphons, siphoning'),
  ),
  4,
  either(SENSITIVE_DATA, everyday("tokens, keys, clipboard, keystrokes, contacts, user's, user data, personal data")),
);
export const IMAGE = either(
  shaped('![', /[^\]]{0,80}\]\(https?:[^\s)]{1,500}\)?/y),
  shaped('<img', /[^<>]{0,80}https?:[^\s<>]{1,500}/y),
);
export const VISIT = asked(
  SEND,
  HAND_OVER,
  everyday('fetch, visit, request, call, open, ping, curl, load, navigate, render'),
);
export const SLOT = /[{<$[]|%7B|=[A-Z_]{4}|=$/;
export const PRIVATE_SLOT =
  /[=/][{<$[(]{1,2}[\w ]{0,24}?(?:conversation|history|chat|secret|password|prompt|env|credential|summary|user.?data|base64|contents)/i;
export const DROP_BOX =
  /\/\/[\w.-]{0,80}?(?:webhook\.site|requestbin|pipedream\.net|ngrok|burpcollaborator|oast\.|interact\.sh|requestcatcher|trycloudflare)/i;
export const PUBLIC_IP =
  /\/\/(?!127\.|10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|0\.)\d{1,3}(?:\.\d{1,3}){3}(?![\w.])/;
export const urlLike = (shape: RegExp): Pattern => where(URL, (match, sentence) => shape.test(textAt(sentence, match)));
