import { matchesOf, type Secret } from './secret';

// Where a secret may well stand, but ordinary words may too. The group is what gets hidden.

const PASSWORD = String.raw`(?:passw(?:or)?d|passphrase|secret)`;
const NAME = String.raw`(?:${PASSWORD}|token|api_?key)`;

const PLACES = [
  // Reads like a type or a variable, and is the password of many a test system.
  String.raw`${PASSWORD}=(secret|password|\w{1,2})(?![^\s"&',;])`,
  String.raw`${NAME}=(\$[a-z]{1,40}\d\w{0,40})`,
  // A password may hold the characters that part one pair from the next.
  String.raw`${PASSWORD}=([^\s"&',;]{1,200}(?:[&,;](?![\w .-]{1,40}=)[^\s"&',;]{1,200}){1,20})`,
  String.raw`${NAME}[:=]\t{1,8}(\S{1,400})`,
  String.raw`<[\w:-]{0,40}${NAME}>([^\s<][^\n<]{0,400})</`,
  String.raw`authorization: ?((?:digest|negotiate|ntlm|oauth|hawk|dpop|aws4-hmac-sha256) \S[^\n\r]{0,4000})`,
  String.raw`\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,100}:([^\s"']{1,200})`,
  String.raw`hooks\.slack\.com/services/\w{1,20}/\w{1,20}/(\w{1,80})`,
].map((place) => new RegExp(place, 'dgi'));

export function doubtfulSecrets(text: string): Secret[] {
  return PLACES.flatMap((place) => matchesOf(place, text)).map((match) => {
    const [start = 0, end = 0] = match.indices?.[1] ?? [];
    return { kind: 'secret', grade: 'personal', span: { start, end } };
  });
}
