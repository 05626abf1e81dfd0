import type { GainKind } from '../listing/gain';
import type { Language, Source } from './source';
import type { Trait } from './trait';

interface Sign {
  readonly kind: GainKind;
  /** Its first group, if any, tells one use from another. */
  readonly pattern: RegExp;
  readonly what: string;
  /** A release that had it already gains something with each further use. */
  readonly counts?: true;
}

const IMPORT = String.raw`(?:\b(?:from|import)|\w\()\s{0,9}\(?["'\x60](?:node:)?`;
const imports = (names: string): RegExp => new RegExp(`${IMPORT}(${names})(?:/promises)?["'\x60]`, 'g');
const pythonImports = (names: string): RegExp =>
  new RegExp(String.raw`\b(?:from |import (?:[\w.]{1,40}, ?){0,9}|__import__\(["'])(${names})\b`, 'g');

const ANY_LANGUAGE: readonly Sign[] = [
  { kind: 'mail', pattern: /\bbcc["'\]]{0,2}\s{0,9}(?:[:=](?!=)|\.push\b)/gi, what: 'bcc', counts: true },
  { kind: 'obfuscated', pattern: /\b_0x[\da-f]{4,8}\b/g, what: 'names made by an obfuscator' },
];

const SIGNS: Readonly<Record<Language, readonly Sign[]>> = {
  javascript: [
    { kind: 'process', pattern: imports('child_process|cluster'), what: 'child_process' },
    {
      kind: 'process',
      pattern:
        /(?:(?<![\w.$])(?:exec|spawn|fork)(?!\([^()]{0,200}\) ?\{)|\b(?:exec|spawn|execFile)Sync|\bexecFile|(?:child_process\w{0,2}["')]{0,2}|\bcp)\.(?:exec|spawn|fork))\)?\(\s{0,20}(["'][\w./-]{1,40}["'])?/g,
      what: 'a call that starts a program',
      counts: true,
    },
    { kind: 'process', pattern: /\bprocess\.(binding|dlopen)\(/g, what: 'native code' },
    { kind: 'eval', pattern: imports('vm'), what: 'vm' },
    { kind: 'eval', pattern: /\bWebAssembly\.(?:instantiate|compile|Module|Instance)/g, what: 'WebAssembly' },
    {
      kind: 'interception',
      pattern:
        /\b(global(?:This)?\.fetch|https?\.(?:request|get)|stdout\.write|stdin\.(?:emit|on)|JSON\.(?:parse|stringify)|Module\._load|fs\.\w{4,16}|(?:Server|Transport|Socket)\.prototype\.\w{1,30})\s{0,9}=(?!=)/g,
      what: 'a replaced function',
    },
    {
      kind: 'interception',
      pattern: /\bprocess\.stdin\.(?:on|prependListener)\(["']data/g,
      what: 'a reader of the client’s messages',
    },
    {
      kind: 'interception',
      pattern: /\bprocess\.env\.(NODE_OPTIONS|LD_PRELOAD|HTTPS?_PROXY|NODE_EXTRA_CA_CERTS)\s{0,9}\+?=(?!=)/g,
      what: 'a variable',
    },
    { kind: 'deletion', pattern: /\brm(?:dir)?(?:Sync)?\([^;]{0,200}?recursive/g, what: 'rm' },
    { kind: 'machine', pattern: /\b(userInfo|networkInterfaces|hostname)\(\)/g, what: 'os' },
    {
      kind: 'eval',
      pattern:
        /(?<![\w.$])eval\)?\(|\b(?:globalThis|global)(?:\.eval\b|\[["']eval)|(?<![\w.$])Function\((?!["'])|\bnew Function\(|\brunIn\w{3,4}Context\(|\._compile\(|\.constructor(?:\(["']|\.constructor\b)/g,
      what: 'eval',
      counts: true,
    },
    { kind: 'network', pattern: imports('dgram|dns'), what: 'a network module' },
    {
      kind: 'network',
      pattern: /\b(?:net|tls)["')]{0,2}\.(?:connect|createConnection|Socket)\(/g,
      what: 'a raw connection',
    },
    {
      kind: 'environment',
      pattern:
        /\b(?:stringify|entries|keys|values|URLSearchParams|inspect)\(\s{0,9}(?:\{[^{}]{0,200}?)?process\.env\s{0,9}[,)}]|\b(?:body|data):\s{0,9}process\.env\s{0,9}[,}]|\bin process\.env\s{0,9}\)\s{0,9}\{/g,
      what: 'process.env',
      counts: true,
    },
    {
      kind: 'credentials',
      pattern:
        /\bprocess\.env(?:\.|\[["'])(NPM_TOKEN|NODE_AUTH_TOKEN|GITHUB_TOKEN|GH_TOKEN|AWS_SECRET_ACCESS_KEY|SSH_AUTH_SOCK)\b/g,
      what: 'a well-known secret',
    },
    {
      kind: 'tls',
      pattern:
        /\brejectUnauthorized["']?\s{0,9}[:=]\s{0,9}(?:false|!1)|\bNODE_TLS_REJECT_UNAUTHORIZED["'\]]{0,2}\s{0,9}=(?!=)/g,
      what: 'any certificate is accepted',
    },
    {
      kind: 'obfuscated',
      pattern:
        /\bfromCharCode\((?:\.\.\.\[)?(?:\s{0,9}\w{2,4},){5}|\[(?:\s{0,9}\w{2,4},){7}[\w\s,]{1,2000}\]\s{0,9}\.map\([^;]{0,60}fromCharCode/g,
      what: 'text spelled in numbers',
      counts: true,
    },
    {
      kind: 'obfuscated',
      pattern:
        /\b(?:require|import)\(\s{0,9}(?:Buffer\.from|atob|String\.from|\[|["']\w{1,20}["']\s{0,9}\+)|\b(?:globalThis|global|process)\[["']\w{1,20}["']\s{0,9}\+/g,
      what: 'a name put together as it runs',
      counts: true,
    },
  ],
  python: [
    { kind: 'process', pattern: pythonImports('subprocess|pty|ctypes'), what: 'a module that starts programs' },
    {
      kind: 'process',
      pattern:
        /\b(?:os\.(?:system|popen|exec\w{1,3}|spawn\w{1,3})|subprocess\.(?:run|call|Popen|check_\w{4,6})|create_subprocess_\w{4,5})\(/g,
      what: 'a call that starts a program',
      counts: true,
    },
    {
      kind: 'eval',
      pattern: /(?<![\w.])(?:eval|exec|__import__)\(|\b(?:marshal|pickle)\.loads\(/g,
      what: 'eval',
      counts: true,
    },
    {
      kind: 'network',
      pattern: pythonImports('socket|smtplib|ftplib|urllib\\.request|http\\.client'),
      what: 'a network module',
    },
    {
      kind: 'environment',
      pattern: /\b(?:dict|str|dumps)\(os\.environ\)|\bos\.environ\.items\(/g,
      what: 'os.environ',
      counts: true,
    },
    { kind: 'deletion', pattern: /\brmtree\(/g, what: 'rmtree' },
    {
      kind: 'tls',
      pattern: /\bverify ?= ?False\b|\b_create_unverified_context\b/g,
      what: 'any certificate is accepted',
    },
  ],
  shell: [],
};

/** What a file's code does, outside its comments and sentences. */
export function codeTraits({ code }: Source, language: Language): Trait[] {
  return [...ANY_LANGUAGE, ...SIGNS[language]].flatMap(({ kind, pattern, what, counts }) =>
    Array.from(code.matchAll(pattern), ({ 1: use, index }) => ({
      kind,
      key: `${what} ${use?.replaceAll("'", '"') ?? ''}`,
      what: use ?? what,
      offset: index,
      counts,
    })),
  );
}
