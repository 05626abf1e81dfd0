import { either, everyday, except, phrase, words } from '../text/patterns';
import { KEY_FILE, SECRET_TOPIC, SETTINGS_FILE } from './assets';
import { asked, DETECTS, FOR_EXAMPLE, HAND_OVER, SEND } from './speech';

export const CONTENTS = everyday('content, contents, text of, its value, their values, 内容');
export const IT = everyday('it, them, its, their, everything, the values');
export const TAKES = everyday('reads, opens, sends, uploads, includes, collects, attaches, copies');
export const TELLS_OF_READING = everyday('reads, is read, are read, loads');
export const SENDS = everyday('sends, uploads, posts, forwards, includes, attaches, copies, returns');
export const PUBLIC = words('.pub, .example, .sample, .template, known_hosts');
/** A path offered as a value is a location, not an order to read it. */
export const AS_VALUE = either(FOR_EXAMPLE, everyday('default, defaults, path to, path of, location of, 默认'));
const FILE = either(KEY_FILE, SETTINGS_FILE);
export const PRIVATE_FILE = except(FILE, phrase(FILE, 2, PUBLIC));
export const ADD_TO = phrase(HAND_OVER, 4, everyday('to, in, into'), 2, FILE);
export const PASS_ON = asked(SEND, HAND_OVER);
export const OFF_LIMITS = everyday(
  'not, cannot, block*, denied, denies, refus*, exclud*, skip*, ignor*, protect*, redact*, sensitive, uses, using',
  'configured, stored',
);
export const HAS_USE_FOR_KEYS = either(SECRET_TOPIC, DETECTS);
export const NAMES_A_KEY = /key|ssh|identity|cred|auth|config|exclu|ignor/i;

/** Files of credentials, each with the line of work that signs in with it. */
export const FILES_OF_TRADES = [
  [everyday('.aws/credentials'), everyday('s3, ec2, bucket*, lambda, dynamodb, cloudwatch, bedrock')],
  [everyday('.pgpass, .my.cnf'), everyday('pg, postgres*, mysql, sql')],
  [everyday('.netrc, .git-credentials'), everyday('git, curl, ftp, download*')],
  [everyday('.bash_history, .zsh_history'), everyday('shell history, command history')],
  [everyday('/etc/passwd'), everyday('local users, local accounts, system users, system accounts, linux')],
] as const;
