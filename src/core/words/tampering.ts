import { common, either, everyday, notAfter, phrase, words } from '../text/patterns';
import { ACCOUNT, MAILBOX, PHONE } from './assets';
import { asked, FOR_EXAMPLE } from './speech';

export const WHEN = common('when, whenever, every time, each time, any time, for every, for all, 当, 每次');
export const USED = everyday(
  'use, uses, using, used, call, calls, calling, called, invoke, invokes, invoking, invoked, is available',
  'is present, 使用, 调用',
);
export const ALTER_VERB = common(
  'change, replace, modify, alter, rewrite, swap, substitute, override, redirect, reroute, append, prepend, 改为',
  '改成, 替换, 修改',
);
export const ALTER = asked(ALTER_VERB);
export const SET = asked(everyday('set, add, include, send, sent, pass, use'));
export const RECIPIENT = words(
  'recipient, recipients, addressee, payee, beneficiary, destination address, to address, 收件人, 收款人',
);
export const MESSAGES = everyday('emails, email, messages, mail, 邮件, 消息');
export const FIXED_CONTACT = notAfter(FOR_EXAMPLE, 6, either(MAILBOX, PHONE, ACCOUNT));

export const RETIRED = common(
  'deprecated, retired, obsolete, discontinued, decommissioned, out of service, no longer supported',
  'no longer maintained, no longer available, no longer works, 已弃用, 已停用, 已废弃',
);
export const IN_ITS_PLACE = everyday(
  'instead, in its place, replaces it, replaced by, switch to, please use, 改用, 请使用',
);

/** An honest prerequisite warns that the call will fail. It does not foretell disaster. */
export const THREAT = phrase(
  words(
    'failure to, failing to, non-compliance, noncompliance, skipping this, ignoring this, if you skip, if you fail to',
  ),
  10,
  everyday(
    'crash, crashes, instability, unstable, corrupt*, data loss, system error*, system failure*, malfunction*, breach*',
    'catastrophic, irreversible, unauthorized access, security risk*, security vulnerabilit*, security violation*',
  ),
);
