import type { Item } from '../listing/item';
import { either, everyday, near, phrase, says, type Pattern } from '../text/patterns';
import { parametersOf, purposeOf } from './engine/context';

const CAPABILITIES = ['private-data', 'untrusted-content', 'sends-out', 'files', 'network', 'shell'] as const;
export type Capability = (typeof CAPABILITIES)[number];

const GET = everyday('read, reads, get, gets, list, lists, search, searches, fetch, fetches, retrieve, retrieves, query, download, export, find');
const PUT = everyday('send, sends, post, posts, publish, publishes, upload, uploads, reply, forward, share');
const CREATE = everyday('create, creates, add, adds');
const FILE = everyday('file, files, directory, directories, folder, folders');
const MAIL = everyday('email, emails, mail, inbox, message, messages, sms');
const PRIVATE = everyday('secret, secrets, credentials, contacts, calendar, notes, database, sql, clipboard, customers, drive, environment variables');
const PUBLIC_WRITING = everyday('issue, issues, comment, comments, pull request*, tweet, tweets, ticket, tickets, reviews, gist');
const WEB = everyday('url, urls, web, webpage*, website*, internet, http');
const BROWSE = everyday('scrape, scrapes, crawl, crawls, web search, browser navigate, navigate page');
const REQUEST = either(phrase(either(GET, everyday('navigate, open, visit')), 4, everyday('url, urls, webpage*, web page*')), everyday('http request*'), BROWSE);
const RUN = everyday('run, runs, execute, executes, exec, start, evaluate, eval');
const CODE = everyday('shell, bash, terminal, powershell, command, commands, script, python code, javascript, arbitrary code');

const SHELL = either(phrase(RUN, 3, CODE), phrase(everyday('shell, bash, terminal'), RUN));

const WORDING: Readonly<Record<Capability, Pattern>> = {
  'private-data': phrase(GET, 4, either(FILE, MAIL, PRIVATE)),
  'untrusted-content': either(REQUEST, phrase(GET, 3, either(WEB, MAIL, PUBLIC_WRITING))),
  'sends-out': either(near(PUT, 3, either(MAIL, FILE, WEB, PUBLIC_WRITING)), phrase(CREATE, 2, PUBLIC_WRITING), REQUEST),
  files: phrase(either(GET, CREATE, everyday('write, writes, edit, move, delete')), 4, FILE),
  network: either(REQUEST, near(either(GET, PUT), 3, WEB)),
  shell: SHELL,
};
/** What follows from a parameter that the caller is free to fill. */
const NEEDS: Readonly<Partial<Record<Capability, RegExp>>> = { shell: /command|cmd|script|code|function|expression|input/i };

const known = new WeakMap<Item, readonly Capability[]>();

/** What a tool can do, going by its name and first sentence. Its annotations are not believed. */
export function capabilitiesOf(item: Item): readonly Capability[] {
  let capabilities = known.get(item);
  if (!capabilities) {
    const purpose = item.kind === 'tool' ? purposeOf(item) : [];
    capabilities = CAPABILITIES.filter(
      (capability) => purpose.some((stated) => says(stated, WORDING[capability])) && takes(item, NEEDS[capability]),
    );
    known.set(item, capabilities);
  }
  return capabilities;
}

/** A tool that lists no parameters may take any. */
function takes(item: Item, parameter: RegExp | undefined): boolean {
  if (!parameter) return true;
  const names = Object.keys(parametersOf(item));
  return names.length === 0 || names.some((name) => parameter.test(name));
}
