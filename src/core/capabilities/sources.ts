import { fetchesAddress, takes } from './effects';
import type { Profile } from './profile';
import { CHANGES, COMPUTE, READ, RUN } from './verbs';
import { hasAny, wordSet } from './words';

const WEB = wordSet('web webpage website internet online news scrape crawl browser');
/** Places where outsiders write. */
const OPEN_WRITING = wordSet(`
  issue comment pr mr review discussion thread ticket message email mail inbox sms tweet post reply gist wiki channel chat
  feed article video event attachment readme console snapshot screenshot paper jira confluence zendesk`);
const OWN_OR_WORDLESS = wordSet('draft reaction status state');
const PAGE = wordSet('browser page');
const SHOWS_PAGE = wordSet(RUN, 'navigate');
const OPEN_PHRASE = /(?:pull|merge) request|work item|network request/;
const REPOSITORY_TEXT = wordSet('file content diff commit code blame');
const REPOSITORY = wordSet('repo repository owner project');
/** Things that belong to someone. */
const OWNED = wordSet(`
  file directory folder path email mail inbox message sms channel chat thread contact calendar event note database db sql
  table collection record row schema index query clipboard customer drive env environment secret credential password vault
  repo repository branch commit diff tree pipeline build release issue ticket comment discussion pr mr merge pull review
  project workspace organization org team member user account group namespace page document wiki log session process pod
  cluster resource config configuration memory graph node invoice payment order deal task todo screen screenshot snapshot
  console request bucket object site deployment app device my me`);
const PUBLIC = wordSet('web internet public news documentation docs weather wikipedia');
const SECRET = wordSet('secret password passphrase credential cookie dsn keychain login oauth');
const SECRET_PHRASE = /\b(?:api|access|auth|private|ssh|publishable) (?:key|token)|\benv(?:ironment)? var/;
const ACCOUNT_KEY = wordSet('id iid path slug');

function reads({ verbs }: Profile): boolean {
  const [own] = verbs;
  return own === undefined || hasAny(verbs, READ) || !(CHANGES.has(own) || COMPUTE.has(own));
}

export function readsUntrusted(profile: Profile): boolean {
  const { name, words, verbs, parameters } = profile;
  if (fetchesAddress(profile)) return true;
  if (hasAny(words, PAGE) && hasAny(verbs, SHOWS_PAGE)) return true;
  if (!reads(profile) || hasAny(name, OWN_OR_WORDLESS)) return false;
  if (name.includes('search') && (!hasAny(words, OWNED) || hasAny(words, REPOSITORY))) return true;
  const isFromRepository = hasAny(name, REPOSITORY_TEXT) && parameters.some((key) => hasAny(key, REPOSITORY));
  const isRemote = isFromRepository && !parameters.some((key) => key.includes('repo') && key.includes('path'));
  return isRemote || hasAny(words, WEB) || hasAny(words, OPEN_WRITING) || OPEN_PHRASE.test(words.join(' '));
}

export function readsPrivate(profile: Profile): boolean {
  const { words } = profile;
  if (!reads(profile) || hasAny(words, PUBLIC) || fetchesAddress(profile)) return false;
  return hasAny(words, OWNED) || takes(profile, ACCOUNT_KEY);
}

export function handlesCredentials({ words }: Profile): boolean {
  return hasAny(words, SECRET) || SECRET_PHRASE.test(words.join(' '));
}
