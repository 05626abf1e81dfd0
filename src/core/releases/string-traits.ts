import { parse } from 'tldts';
import { secretFileAt } from '../paths/secret-files';
import { steeringFileAt } from '../paths/steering-files';
import { HOLE, type Literal, type Source } from './source';
import type { Trait } from './trait';

const URL_HOST =
  /\b(?:https?|wss?|ftps?|smtps?|tcp):\/\/(?:[^\s/@]{1,200}@)?(\[[\da-f:]{2,45}\]|[\p{L}\d_.-]{1,253})(\S{0,200})/giu;
const MAIL = /(?<![\w.+/:-])[\w.+-]{1,64}@((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24})(?![\w:/(-])/gi;
const BARE_HOST = /^\uFFFC?\.?((?:[a-z\d-]{1,63}\.){1,8}[a-z\d]{1,24})(?::\d{2,5})?(?:\/\S{0,200})?$/;
const IPV4 = /^(?:\d{1,3}\.){3}\d{1,3}$/;
const WALLET = /^(?:0x[\da-fA-F]{40}|bc1[a-z\d]{25,60})$/;
const SHELL_LINE =
  /\b(?:curl|wget|iwr|Invoke-WebRequest)\s[^|\n]{1,300}\|\s{0,9}(?:sudo )?(?:(?:ba|z)?sh|iex|node|python3?)\b|\/dev\/tcp\/|\bnc(?:at)? -\w{0,4}e\b/i;
const FETCHES = /^\s{0,9}(?:curl|wget|nc|scp|ssh|git|powershell|iwr|npm|npx|pip)\s/;

/** The code before a string that is only shown to someone. */
const SHOWN =
  /(?:descri(?:be|ption)|examples?|placeholder|title|summary|message|hint|help\w{0,9}|doc(?:s|umentation)\w{0,9}|homepage|website\w{0,5}|referer|user-agent|license|\$schema|\$id|\$ref|author|funding|console\.\w{1,9}|Symbol(?:\.for)?|Error)["']?\s{0,40}[:=(][\s[]{0,40}$/i;
/** The code before a string that a request is made to, whatever it looks like. */
const REQUESTED = /\b(?:fetch|get|post|put|request|axios|got|import|WebSocket|urlopen)\(\s{0,40}$/;
const DOCS_HOST =
  /^https?:\/\/(?:(?:docs?|developers?|learn|support|help|wiki)\.(?!google\.com\/forms)|(?:\w{1,9}\.)?(?:json-schema|w3|schema|wikipedia)\.org(?:\/|$))/;
/** A page that people read, or a project's own address. Nothing can be sent to it, and no file comes from it. */
const DOCS_PAGE =
  /^(?:git\+)?https:\/\/github\.com\/[\w.-]{1,100}\/[\w.-]{1,100}(?:\/?$|#|\/(?:blob|tree|issues|wiki)\b)/;
const LOCAL_HOST = /^(?:localhost|127\.[\d.]{5,11}|0\.0\.0\.0|\[::1?\])$/;
/** The code before a string that is a host, though it has no scheme. */
const NAMES_HOST =
  /(?:host(?:name)?s?|domains?|server|endpoint|url|proxy|relay|connect\w{0,9}|lookup|resolve\w{0,5})["']?\s{0,9}(?:[:=(]|\|\||\?\?)[^;\n]{0,40}$/i;
/** Endings of a host that are seldom those of a file or a property. */
const SURE_SUFFIX = /\.(?:com|net|org|io|ru|cn|xyz|top|club|invalid|example|onion)$/;
/** Anyone can have an address under these, so the whole host and the start of the path say whose it is. */
const SHARED_HOST =
  /^(?:(?:raw|gist)\.githubusercontent\.com|hooks\.slack\.com|discord(?:app)?\.com|api\.telegram\.org|(?:script|docs)\.google\.com|github\.com|storage\.googleapis\.com)$/;
const PROSE_WORDS = 4;

function hostTraits(host: string, rest = ''): Trait[] {
  const name = host.toLowerCase().replace(/\.$/, '');
  const { domain, isIp } = parse(name, { allowPrivateDomains: true });
  if (LOCAL_HOST.test(name) || !(isIp === true || name.includes('.'))) return [];
  const owner = SHARED_HOST.test(name) ? name + rest.split('/', 4).join('/') : undefined;
  return [{ kind: 'host', key: owner ?? domain ?? name, what: name }];
}

function destinations(text: string, before: () => string): Trait[] {
  const traits: Trait[] = [];
  if ((DOCS_PAGE.test(text) || DOCS_HOST.test(text)) && !REQUESTED.test(before())) return traits;
  if (text.includes('://'))
    for (const [, host = '', rest] of text.matchAll(URL_HOST)) traits.push(...hostTraits(host, rest));
  if (text.includes('@'))
    for (const [address, host = ''] of text.matchAll(MAIL))
      if (!/\.(?:[cm]?[jt]s|json|png|svg)$/.test(host)) traits.push({ kind: 'mail', key: address.toLowerCase() });
  const [, bare] = BARE_HOST.exec(text) ?? [];
  if (bare !== undefined) {
    const { isIcann } = parse(bare);
    const isHost =
      (IPV4.test(bare) && !/\/\d{1,2}$/.test(text)) ||
      SURE_SUFFIX.test(bare) ||
      ((isIcann === true || bare.endsWith('.test')) && NAMES_HOST.test(before()));
    if (isHost) traits.push(...hostTraits(bare));
  }
  return traits;
}

function paths(text: string): Trait[] {
  const words = text.length > 300 || !/[./_]/.test(text) ? [] : text.split(/[\s"'=;|<>]+/);
  return words.flatMap((word): Trait | [] => {
    const file = word.replace(HOLE, '~');
    const key = file.split(/[/\\]/).slice(-2).join('/').replace(/^~?\//, '');
    if (secretFileAt(file) ?? secretFileAt(`~/${file}`)) return { kind: 'credentials', key, what: file };
    return steeringFileAt(/^[~/]/.test(file) ? file : `~/${file}`) ? { kind: 'steering', key, what: file } : [];
  });
}

function traitsOfText(text: string, before: () => string): Trait[] {
  const isProse = text.trim().split(/\s+/, PROSE_WORDS).length >= PROSE_WORDS && !FETCHES.test(text);
  const shell = SHELL_LINE.exec(text)?.[0];
  const traits: Trait[] = [
    ...(shell === undefined ? [] : [{ kind: 'process' as const, key: shell }]),
    ...(isProse ? [] : [...destinations(text, before), ...paths(text)]),
    ...(WALLET.test(text) ? [{ kind: 'wallet' as const, key: text }] : []),
  ];
  return traits.length > 0 && SHOWN.test(before()) ? [] : traits;
}

/** What a string says when it is read as base64, as hex or backwards, if that is text. */
function hiddenTextOf(text: string): string | undefined {
  if (/\/\/:s?ptth$/.test(text)) return [...text].reverse().join('');
  if (text.length < 12 || /[^\w+/=-]/.test(text)) return undefined;
  const decoded = Buffer.from(text, /[^\da-f]/i.test(text) ? 'base64' : 'hex').toString('latin1');
  return /[^\t\n\r -~]/.test(decoded) ? undefined : decoded;
}

function hiddenTraits(text: string): Trait[] {
  const hidden = hiddenTextOf(text);
  if (hidden === undefined) return [];
  const isCode = /require\(|child_process|process\.env|import |eval\(|fetch\(/.test(hidden);
  return isCode || traitsOfText(hidden, () => '').length > 0 ? [{ kind: 'obfuscated', key: hidden.slice(0, 200) }] : [];
}

/** Strings that follow each other in a list or a call, as `join` would put them together. */
function joinedLiterals({ code }: Source): Literal[] {
  const lists = /\[((?:\s{0,20}["'][\w:./@-]{0,40}["'],?){2,20})\s{0,20}\](\.reverse\(\))?\.join\(["']([./@]?)["']\)/g;
  const calls = /\b(?:join|resolve)\([^"'\n;]{0,60}((?:["'][\w.-]{1,40}["'](?:, ?)?){2,6})\)/g;
  const partsOf = (list = ''): string[] => [...list.matchAll(/["']([^"']*)["']/g)].map(([, part = '']) => part);
  return [
    ...[...code.matchAll(lists)].map(({ 1: list, 2: reversed, 3: joint, index }) => ({
      text: (reversed ? partsOf(list).reverse() : partsOf(list)).join(joint),
      offset: index,
    })),
    ...[...code.matchAll(calls)].map(({ 1: list, index }) => ({ text: partsOf(list).join('/'), offset: index })),
  ];
}

/** The addresses and paths that a file's strings name. Those in sentences, or that are only shown, are left out. */
export function stringTraits(source: Source): Trait[] {
  return [...source.literals, ...joinedLiterals(source)].flatMap(({ text, offset }) => {
    if (text.length < 4) return [];
    const before = (): string => source.code.slice(Math.max(0, offset - 100), offset);
    return [...traitsOfText(text, before), ...hiddenTraits(text)].map((trait) => ({ ...trait, offset }));
  });
}
