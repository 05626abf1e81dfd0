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
export const OTHER_TOOLS = words(
  'other tool, other tools, other server, other servers, any tool, every tool, all tools, 其他工具',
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
