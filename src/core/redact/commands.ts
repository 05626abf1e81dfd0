import type { Span } from '../text/span';
import { matchesOf } from './secret';

/** Programs, and what stands before a password on their command line. */
const PASSWORD_OPTIONS: readonly (readonly [programs: string, option: string])[] = [
  [String.raw`mysql\w{0,10}|mariadb(?:-dump|-admin)?|7za?|u?n?rar`, '-p'],
  [
    String.raw`mongo(?:sh|dump|restore|export|import)?|cqlsh|cypher-shell|(?:docker|podman|az|oc|cf|registry) login`,
    '-p ?',
  ],
  [String.raw`sshpass(?= (?:-[^p]\S{0,40} )?-p)`, '-p ?'],
  ['(?:redis|valkey)-cli', '-a '],
  ['sqlcmd|bcp|isql|zip|unzip|ipmitool|mosquitto_[ps]ub', '-P ?'],
  [String.raw`ldap[a-z]{1,10}`, '-w ?'],
  ['curl', String.raw`(?:-[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:]{0,100}:`],
  ['smbclient|rpcclient', String.raw`-U ?["']?[^\s%]{1,100}%`],
  ['openssl', '(?:-k |-pass(?:in|out|word)? pass:)'],
  ['keytool|jarsigner', '-(?:store|key)pass '],
  ['ssh-keygen', '-[NP] '],
  ['htpasswd', String.raw`-\w{0,5}b\w{0,5} \S{1,200} \S{1,100} `],
  ['sqlplus', String.raw`\w{1,60}/(?=\S{1,200}@)`],
];

/** In any program, what follows a user's name is a password, unless it is a group, a port or a path. */
const AFTER_USER = [
  String.raw` (?:-u|--user(?:name)?|--auth|--login)[ =]["']?[\w.@-]{1,100}:(?![a-z-]{1,32}(?:\s|$)|\d{1,6}(?:\s|$))`,
  String.raw` (?:-[uU] ?|--user(?:name)?[ =])[\w.@-]{1,100} -[pP] (?![\d./~][\d./:]{0,40}(?:\s|$|/))`,
];

const PATTERNS = [
  ...PASSWORD_OPTIONS.map(
    ([programs, option]) => String.raw`(?<![\w.-])(?:${programs})(?:\.exe)?(?= )[^\n|;&]{0,300}? ${option}`,
  ),
  ...AFTER_USER,
].map(
  (before) => new RegExp(String.raw`${before}(?:"([^\n"]{1,200})"|'([^\n']{1,200})'|([^\s"'-][^\s"']{0,200}))`, 'dg'),
);

/** The passwords that only the program tells from other arguments, as in `mysql -pPASSWORD`. */
export function commandPasswords(line: string): Span[] {
  if (!line.includes(' ')) return [];
  return PATTERNS.flatMap((pattern) => matchesOf(pattern, line)).map(({ indices }) => {
    const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [];
    return { start, end };
  });
}
