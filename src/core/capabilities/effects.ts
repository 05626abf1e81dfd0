import { parametersOf } from '../engine/context';
import { valueAt } from '../json';
import type { Item } from '../listing/item';
import { verbOf, type Profile } from './profile';
import { CHANGES, COMPUTE, DELIVER, DESTROY, READ, RUN, WRITE } from './verbs';
import { hasAny, wordSet, type WordSet } from './words';

/** What other people get to read. */
const SHARED_WRITING = wordSet(`
  issue comment pr mr review discussion thread ticket message email mail sms tweet post reply gist wiki release
  announcement feedback invitation webhook`);
const SHARED_PHRASE = /(?:pull|merge) request|work item/;
const FORGE = wordSet('repo repository branch commit');
const UNSENT = wordSet('draft reaction label link emoji milestone');
const TEXT = wordSet(
  'body text content message comment description note title summary patch markdown html file field data update item params',
);
const NOT_DELIVERED = wordSet('signal key keystroke character input port');
const PAYS = wordSet('transfer pay');
const PAYEE = wordSet('to recipient payee receiver');
const ADDRESS = wordSet('url uri href link website');
/** An address that names a thing of the service, or the service itself, is not fetched for the caller. */
const PLAIN_ADDRESS = wordSet(ADDRESS, 'page web target start source image video file remote site download or is');
const REQUESTS = wordSet('fetch scrape crawl navigate open visit browse');
/** With these, any address is one to request, whatever its parameter is called. */
const DOWNLOADS = wordSet('fetch scrape crawl download extract ingest transcribe');
const FROM_ADDRESS = /\bfrom (?:an? |the |any )?(?:given |specified |public |web |remote )?URLs?\b/;
const FETCH = wordSet(
  REQUESTS,
  `download extract request clone map load read get capture screenshot convert
  parse new create analyze audit goto go interact`,
);
const SERVICE = wordSet('base api server instance host proxy');
const ID = wordSet('id identifier');
const CALLBACK = wordSet('webhook callback');
const PAGE = wordSet('tab browser');
/** Taking these away loses nothing. */
const SLIGHT = wordSet(`
  label reaction emoji link tag watcher assignee reviewer tab highlight selection filter background breakpoint
  formatting star bookmark vote`);
const ENDS = wordSet('stop close cancel archive release');
const PROCESS = wordSet('process session job container pod app instance server search');
const CODE_PARAMETER =
  /^(?:(?:shell|bash|cli|python|js|javascript|sql|source|raw|init|startup)_?)?(?:commands?|cmd|argv|script|code|function|expression|javascript|sql|statements?|query|input|keys|line|entry_?point(?:_?path)?)(?:_?(?:line|text|string|snippet))?$/i;
const CODE = wordSet(`
  command shell bash terminal powershell script code javascript js python sql cypher repl function applescript cli cmd
  statement process`);
const ANY_CODE = wordSet('command shell bash powershell javascript sql code');
const TERMINAL = wordSet('terminal shell repl tmux process');
const RUNS_ON = wordSet('url language');
const QUERY_LANGUAGE = wordSet('sql cypher graphql ddl statement database mutation');
const READ_ONLY = /\bread[ -]?only\b|\bselect (?:quer|statement)|\bonly select\b/i;

export function takes({ parameters }: Profile, wanted: WordSet): boolean {
  return parameters.some((words) => wanted.has(words.at(-1) ?? ''));
}

/** Whether it requests an address that the caller chooses. */
export function fetchesAddress(profile: Profile): boolean {
  const { name, words, verbs, parameters, opening, description } = profile;
  if (hasAny(name, REQUESTS) && hasAny(name, ADDRESS)) return true;
  const mayTakeAddress = parameters.length === 0 ? hasAny(words, ADDRESS) : takes(profile, ADDRESS);
  const isOfService = parameters.some((key) => hasAny(key, SERVICE) && hasAny(key, ADDRESS));
  if (mayTakeAddress && !isOfService && (hasAny(name, DOWNLOADS) || FROM_ADDRESS.test(opening))) return true;
  const takesAddress = parameters.some((key) => hasAny(key, ADDRESS) && key.every((word) => PLAIN_ADDRESS.has(word)));
  const [own = ''] = verbs;
  const onlyStores = CHANGES.has(own) && !FETCH.has(own) && !RUN.has(own);
  const isOwnLink =
    parameters.some((key) => ID.has(key.at(-1) ?? '')) && own !== 'navigate' && !/\b(?:web|browser)/i.test(description);
  const createsRecord = own === 'create' && !hasAny(words, PAGE);
  return takesAddress && !onlyStores && !isOwnLink && !createsRecord;
}

export function sends(profile: Profile): boolean {
  const { name, words, verbs, parameters } = profile;
  if (fetchesAddress(profile)) return true;
  if (PAYS.has(verbs[0] ?? '') && parameters.some((key) => hasAny(key, PAYEE))) return true;
  // A stash and a list are pushed to as well.
  const delivers = verbs.some((verb, index) => DELIVER.has(verb) && (index === 0 || verb !== 'push'));
  if (delivers) return !hasAny(words, NOT_DELIVERED) || hasAny(name, SHARED_WRITING);
  if (name.at(-1) === 'feedback' && parameters.length > 0 && !['get', 'list'].includes(verbs[0] ?? '')) return true;
  if (verbs[0] === 'deploy' && takes(profile, TEXT)) return true;
  if (hasAny(verbs, WRITE) && parameters.some((key) => hasAny(key, CALLBACK) && hasAny(key, ADDRESS))) return true;
  if (verbs[0] === 'create' && name.join(' ').endsWith(' request') && SHARED_PHRASE.test(name.join(' '))) return true;
  if (!hasAny(verbs, WRITE) || hasAny(name, UNSENT) || (parameters.length > 0 && !takes(profile, TEXT))) return false;
  const isCommit = name.includes('file') && parameters.some((key) => hasAny(key, FORGE));
  const isPassThrough = parameters.some(([key]) => key === 'body') && parameters.some(([key]) => key === 'path');
  return isCommit || isPassThrough || hasAny(words, SHARED_WRITING) || SHARED_PHRASE.test(words.join(' '));
}

export function destroys(profile: Profile): boolean {
  const { name, stated, words, verbs, operations, parameters, opening, description } = profile;
  const loses = (phrase: readonly string[]): boolean =>
    DESTROY.has(verbOf(phrase) ?? '') && !SLIGHT.has(objectOf(phrase));
  if (operations.some(loses)) return true;
  const [own = ''] = verbs;
  if (READ.has(own) && verbs.length === 1) return false;
  // A browser drops files on a page, and a setting is cleared by leaving it out.
  if (/\b(?:onto|drag|setting|emulat)/i.test(opening) && !/\b(?:delet|remov)/i.test(opening)) return false;
  if (operations.length === 0 && hasAny(verbs, DESTROY)) return !SLIGHT.has(objectOf(name));
  if (DESTROY.has(own)) return loses(name);
  const endsProcess = hasAny(words, PROCESS) && /\b(?:kill|terminat)/i.test(ENDS.has(own) ? description : opening);
  if (ENDS.has(own) && /\bis (?:destructive|irreversible)|\bcannot be undone/i.test(description)) return true;
  const hasSwitch = parameters.some(([first = '']) => first === 'delete' || first === 'drop');
  return endsProcess || hasSwitch || (ENDS.has(own) && hasAny(stated.slice(0, 2), DESTROY));
}

/** The thing that a name acts on: its last word that is no verb, before any "from" or "by". */
function objectOf(name: readonly string[]): string {
  const end = name.findIndex((word) => word === 'from' || word === 'by');
  return (end === -1 ? name : name.slice(0, end)).findLast((word) => !DESTROY.has(word)) ?? '';
}

/** The parameters that could hold code. A choice from a list is none. A tool that lists no parameters may take any. */
export function codeParametersOf(item: Item): string[] | undefined {
  const parameters = parametersOf(item);
  const keys = Object.keys(parameters);
  return keys.length === 0
    ? undefined
    : keys.filter((key) => CODE_PARAMETER.test(key) && valueAt(parameters, [key, 'enum']) === undefined);
}

export function runsCode(profile: Profile, keys: readonly string[] | undefined): boolean {
  const { name, stated, words, verbs, opening } = profile;
  const runs = hasAny(verbs, RUN) || hasAny(stated.slice(0, 4), RUN);
  if (READ_ONLY.test(opening) && !/\b(?:write|insert|update)/i.test(opening)) return false;
  if (!keys) return runs && (hasAny(name, CODE) || hasAny(stated, ANY_CODE));
  const has = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));
  const [own = ''] = verbs;
  const onlyLooks = (READ.has(own) && own !== 'query') || COMPUTE.has(own);
  if (has(/command|cmd|argv/i)) return runs || !(onlyLooks || DESTROY.has(own) || own === 'add');
  if (
    has(/sql|query|statement/i) &&
    (hasAny(words, QUERY_LANGUAGE) ||
      name.includes('execute') ||
      name.join(' ').replace('dry run', '').endsWith('run query'))
  )
    return (runs || own === 'apply' || own === 'query') && !onlyLooks;
  if (has(/^(?:input|keys|line)/i) && !onlyLooks && hasAny(words, TERMINAL) && name[0] !== 'process') return true;
  if (own === 'deploy') return hasAny(words, CODE);
  // Code that comes with a page to open, or with its language, is there to be run.
  if (!onlyLooks && !WRITE.has(own) && has(/^(?:\w*script|code)$/i) && takes(profile, RUNS_ON)) return true;
  return runs && has(/script|code|function|expression|sql/i) && (hasAny(words, CODE) || !has(/expression/i));
}
