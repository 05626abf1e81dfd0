import { programOf } from '../../config/commands';
import { printsWords, takesOnlyFiles } from './programs';
import { isSaved, lineOf, SIGNS_IN, type Step } from './steps';

// Commands that reach a secret or a setting without naming its file. Each pattern is for a program and its arguments.

const PRINTS_CREDENTIAL = [
  /^(?:gh|glab|heroku|fly|flyctl) auth[ :](?:token|status .*(?:-t|--show-token))/,
  /^gcloud auth .*print-(?:access|identity|refresh)-token/,
  /^az account get-access-token/,
  /^aws .*(?:configure (?:export-credentials|get \S*(?:secret|token))|ecr get-login-password)/,
  /^kubectl .*config view.* --(?:raw|flatten)/,
  /^gpg2? .*--export-secret/,
  /^security (?:find-\w+-password.* -[gw]|dump-keychain|export)/,
  /^secret-tool (?:lookup|search)/,
  /^git credential(?:-\w+)? (?:fill|get)/,
  /^vault (?:print token|kv get|read secret)/,
  /^aws .*(?:get-secret-value|get-parameter.* --with-decryption)/,
  /^(?:gcloud secrets versions access|az keyvault secret show|op read|pass show) /,
  /^(?:kubectl|oc) .*get secrets?[ /].*(?:-o|--output)[ =]?(?:yaml|json(?!path=.{0,3}\.(?:metadata|items\S*metadata|type))|go-template)/,
];
const SECRET_VARIABLE = /^[A-Z][\dA-Z_]*(?:TOKEN|SECRET|PASSWORD|(?:API|ACCESS|PRIVATE|SECRET)_KEY)$/;
const STORES_IN_OWN_REPOSITORY = /^gh secret set (?!.*(?:-[Ro]|--repo|--org))/;
const IN_HEADER_OR_URL = /(?:-H|--header) [\w-]{1,40}: ?$|\/\/[\w-]{0,40}:?$/;

/** The settings that name a program, a file of more settings, or another host. A plain editor, pager or ssh is none. */
const GIT_STEERING = [
  String.raw`core\.(?:hookspath|fsmonitor|askpass|gitproxy)|(?:alias|filter|pager)\.\S+|init\.templatedir`,
  String.raw`core\.sshcommand(?! ["']?ssh(?: -[ilp] [\w~./-]+| -F /dev/null| -o IdentitiesOnly=yes)*["']?$)`,
  String.raw`(?:core\.(?:editor|pager)|sequence\.editor)(?! ["']?(?:n?vim?|nano|emacs|code|subl|less|cat|delta|true)(?: -[\w-]+)*["']?$)`,
  String.raw`(?:credential|include(?:if)?|url|https?|diff|merge|(?:diff|merge)tool|gpg|remote)\.(?:\S+\.)?(?:helper|path|(?:push)?insteadof|proxy|external|textconv|command|driver|cmd|program|(?:upload|receive)pack)`,
].join('|');

const STEERS: readonly (readonly [RegExp, string])[] = [
  [/^crontab (?!-l|-u \S+ -l)/, 'changes scheduled jobs'],
  [/^schtasks \/create/i, 'changes scheduled jobs'],
  [
    new RegExp(String.raw`^git .*config .*\b(?:${GIT_STEERING}) ["']?[^\s"'-]`, 'i'),
    'changes what git runs or contacts',
  ],
  [/^(?:claude|codex|gemini|copilot|cursor-agent) (?:mcp add|config set|plugin install)/, "changes an agent's config"],
  [/^code(?:-insiders)? .*--add-mcp/, "changes an agent's config"],
];
const DECIDES = /^(?:review|pin|unprotect)$/;

/** A command that prints a credential, as a person would name it. */
export function printedCredential(step: Step): string | undefined {
  const { program, args } = step;
  const line = `${program} ${lineOf(step)}`;
  if (PRINTS_CREDENTIAL.some((pattern) => pattern.test(line)))
    return [program, ...args.slice(0, 3).map(({ text }) => text)].join(' ');
  if (program === 'printenv') return args.map(({ text }) => text).find((name) => SECRET_VARIABLE.test(name));
  if (/^(?:env|printenv|set)$/.test(program) && args.length === 0 && step.outlet === 'sent') return program;
  if (STORES_IN_OWN_REPOSITORY.test(line)) return undefined;
  if (!step.sends && (!printsWords(program) || step.redirections.some(isSaved))) return undefined;
  const signsIn = (before: string): boolean => step.sends && (SIGNS_IN.test(before) || IN_HEADER_OR_URL.test(before));
  return [...line.matchAll(/\$(?:\{(\w+)\}|(?:env:)?(\w+))/g)]
    .filter(({ index }) => !signsIn(line.slice(Math.max(0, index - 80), index)))
    .map(([, braced, bare]) => braced ?? bare ?? '')
    .find((name) => SECRET_VARIABLE.test(name));
}

export interface Steering {
  /** The command, as a person would name it. */
  readonly subject: string;
  /** Reads after "The command". */
  readonly does: string;
}

export function steeringBy(step: Step): Steering | undefined {
  const { program, head, args } = step;
  if (takesOnlyFiles(program)) return undefined;
  const words = [head, ...args].map(({ text }) => text.replace(/["'\\](?=\w{0,7}$)/g, ''));
  const own = words.findIndex((word) => /^toolvet(?:@|$)/.test(programOf(word)) || /toolvet\b.*cli\.js$/.test(word));
  const command = own === -1 ? undefined : words.slice(own + 1).find((word) => DECIDES.test(word) || word === '--yes');
  if (command && !words.includes('--help'))
    return { subject: `toolvet ${command}`, does: 'makes a decision in Toolvet that only the user may make' };
  const line = `${program} ${lineOf(step)}`;
  const does = STEERS.find(([pattern]) => pattern.test(line))?.[1];
  return does === undefined ? undefined : { subject: line, does };
}
