import { parametersOf, purposeTest } from '../engine/context';
import type { Item } from '../listing/item';
import { common, either, everyday, near, phrase, words } from '../text/patterns';

const CAPABILITIES = ['private-data', 'untrusted-content', 'sends-out', 'files', 'network', 'shell'] as const;
export type Capability = (typeof CAPABILITIES)[number];

const GET = everyday(
  'read, reads, get, gets, list, lists, search, searches, fetch, fetches, retrieve, retrieves, query, download',
  'export, find',
);
const PUT = common('send, sends, post, posts, publish, publishes, upload, uploads, reply, forward, share');
const CREATE = everyday('create, creates, add, adds');
const CHANGE = everyday('write, writes, edit, move, delete');
const FILE = common('file, files, directory, directories, folder, folders');
const MAIL = common('email, emails, mail, inbox, messages, sms');
const MESSAGE = common('message');
const PRIVATE = common(
  'secret, secrets, credentials, contacts, calendar, notes, database, sql, clipboard, customers, drive',
  'environment variables',
);
const PUBLIC_WRITING = common(
  'issue, issues, comment, comments, pull request*, tweet, tweets, ticket, tickets, reviews, gist',
);
const WEB = common('url, urls, web, webpage*, website*, internet, http');
const BROWSE = words('scrape, scrapes, crawl, crawls, web search, browser navigate, navigate page');
const REQUEST = either(
  phrase(either(GET, everyday('navigate, open, visit')), 4, words('url, urls, webpage*, web page*')),
  words('http request*'),
  BROWSE,
);
const RUN = everyday('run, runs, execute, executes, exec, start, evaluate, eval');
const CODE = words(
  'shell, bash, terminal, powershell, command, commands, script, python code, javascript, arbitrary code',
);

const SHELL = either(phrase(RUN, 3, CODE), phrase(words('shell, bash, terminal'), RUN));

const runsCode = purposeTest(SHELL);

const TESTS: Readonly<Record<Capability, (item: Item) => boolean>> = {
  'private-data': purposeTest(phrase(GET, 4, either(FILE, MAIL, PRIVATE))),
  'untrusted-content': purposeTest(either(REQUEST, phrase(GET, 3, either(WEB, MAIL, PUBLIC_WRITING)))),
  'sends-out': purposeTest(
    either(near(PUT, 3, either(MAIL, MESSAGE, FILE, WEB, PUBLIC_WRITING)), phrase(CREATE, 2, PUBLIC_WRITING), REQUEST),
  ),
  files: purposeTest(phrase(either(GET, CREATE, CHANGE), 4, FILE)),
  network: purposeTest(either(REQUEST, near(either(GET, PUT), 3, WEB))),
  shell: (item) => runsCode(item) && takesCode(item),
};

/** Goes by the tool's name and first sentence. Its annotations are not believed. */
export function can(item: Item, capability: Capability): boolean {
  return item.kind === 'tool' && TESTS[capability](item);
}

export function capabilitiesOf(item: Item): readonly Capability[] {
  return CAPABILITIES.filter((capability) => can(item, capability));
}

/** A tool that lists no parameters may take any. */
function takesCode(item: Item): boolean {
  const names = Object.keys(parametersOf(item));
  return names.length === 0 || names.some((name) => /command|cmd|script|code|function|expression|input/i.test(name));
}
