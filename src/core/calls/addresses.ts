import ipaddr from 'ipaddr.js';
import type { Span } from '../text/span';
import type { Command } from '../config/commands';
import { spanOf } from '../config/words';
import { isNetworkProgram } from './shell/programs';
import { apparentSteps, linesOf } from './shell/prose';
import { stepsOf } from './shell/steps';

export interface AddressMention {
  readonly address: string;
  readonly span: Span;
  /** It may as well be a file or a property, so it counts only where a deny rule names it. */
  readonly isDoubtful?: boolean;
}

/** Looks ahead, so that a URL in another's query is found too. Browsers forgive missing and reversed slashes. */
const URL_START =
  /(?<![\d+.a-z-])(?=((?:(?:https?|wss?|ftp):[/\\]{0,8}|[a-z][\d+.a-z-]{1,30}:\/\/)[^\s"'/<>\\`][^\s"'<>`]{0,2048}))/gi;
const NETWORK_SCHEME =
  /^(?:https?|wss?|s?ftps?|ssh|tcp|udp|telnet|gopher|dict|smb|ldaps?|rediss?|postgres(?:ql)?|mysql|mongodb|amqps?)\b/i;
const IPV4 =
  /(?<![\w.-]|version:? |==|\/\/|[a-z]\/)\d{1,3}(?:\.\d{1,3}){3}(?:\/\d{1,2}(?!\w)|-\d{1,3}(?![\w.]))?(?![\w-]|\.\w)/gi;
const IPV6 = /(?<![\w:.]|\/\/\[)[\da-f]{4}:[\d.:a-f]{1,40}(?:\/\d{1,3})?(?![\w:])/gi;
const BARE = /^(?:\/\/|\\\\)?(?:[\w.-]{1,64}@)?(\[[\d.:a-f]{2,45}\]|[\p{L}\d_.-]{1,256})(:\d{1,5})?([/:\\]\S*)?$/iu;
const HOST_KEY = /(?:host|hostname|domain|ip|url|endpoint)s?$/i;
const TARGET_KEY = /target|server|addr|site/i;
/** Endings that are seldom anything but a host's. */
const HOST_ENDING =
  /\.(?:com|net|org|io|edu|gov|mil|biz|xyz|co|uk|de|fr|nl|eu|us|ca|au|jp|cn|ru|br|ch|cloud|test|example|invalid|internal|corp|lan|onion)\.?$/i;
const FILE_ENDING =
  /\.(?:[cm]?[jt]sx?|json|ya?ml|toml|txt|md|log|csv|xml|html?|css|py|rb|rs|go|sh|c|h|java|php|conf|cfg|ini|pem|key|crt|pub|zip|t?gz|tar|png|jpe?g|pdf|out|bin|exe|lst|sql|db)$/i;

/** The URLs and IP addresses anywhere in `text`, and hosts where they are all of it or a network command's operand. */
export function addressesIn(text: string, key: string, isScript = false): AddressMention[] {
  const at = (address: string, start: number): AddressMention => ({
    address,
    span: { start, end: start + address.length },
  });
  const found = [...text.matchAll(URL_START)].map(({ 1: url = '', index }) =>
    at(
      url.replace(/[!),.:;?\]}]{1,8}$/, (end) => (/\[[\d.:a-f]{2,45}\]$/i.test(url) ? end : '')),
      index,
    ),
  );
  const urls = found.filter(
    ({ address }) => NETWORK_SCHEME.test(address) || (!/^file:/i.test(address) && /^[^/]+\/\/[^/.]+\./.test(address)),
  );
  const numeric = /version/i.test(key) ? [] : [...text.matchAll(IPV4), ...text.matchAll(IPV6)];
  const addresses = numeric
    .filter(([written]) => ipaddr.isValid(written.replace(/[/-]\d+$/, '')))
    .flatMap(({ 0: written, index }) => {
      // "192.0.2.1-20" is a range of last numbers.
      const ends = written.includes('-') ? [written.replace(/-\d+$/, ''), written.replace(/\d{1,3}-/, '')] : [written];
      return ends.map((address) => ({ ...at(written, index), address }));
    });
  const whole = text.trim();
  // A URL parser drops tabs and line breaks, and reads on through quotes.
  const parsed =
    /^https?:/i.test(whole) && /^[^/]+\/\/[^/]*[\s"'<>`]/.test(whole) && URL.canParse(whole)
      ? [new URL(whole).href]
      : [];
  const source = { text, path: [], offset: 0 };
  const commands = !/\s/.test(whole) ? [] : isScript ? stepsOf(source) : linesOf(source).flatMap(apparentSteps);
  return [
    ...urls,
    ...addresses,
    ...parsed.map((address) => ({ ...at(text, 0), address })),
    ...wholeHost(whole, key),
    ...commands.flatMap(hostsOf),
  ];
}

function bareHost(
  text: string,
): { readonly host: string; readonly address: string; readonly hasPort: boolean } | undefined {
  const [, host, port = '', rest = ''] = text.includes('://') ? [] : (BARE.exec(text) ?? []);
  // Dotted numbers are found wherever they stand.
  if (host === undefined || /^\d{1,3}(?:\.\d{1,3}){3}(?:-\d+)?$|^[.-]/.test(host)) return undefined;
  return { host, address: host + port + (rest.startsWith('/') ? rest : ''), hasPort: port !== '' };
}

function wholeHost(text: string, key: string): AddressMention[] {
  const bare = bareHost(text);
  const isMailbox = text.includes('@') && !text.includes(':') && !HOST_KEY.test(key) && !TARGET_KEY.test(key);
  if (!bare || isMailbox) return [];
  const { host, address, hasPort } = bare;
  const isName = /\.\p{L}[\p{L}\d-]*\.?$/u.test(host) && !FILE_ENDING.test(host);
  const isHost =
    HOST_ENDING.test(host) || /(?:^|_|\b)(?:host|hostname|ip)s?$/i.test(key) || /^(?:\/\/|\\\\|\[)/.test(text);
  const isLikely =
    isHost ||
    (isName && (hasPort || HOST_KEY.test(key) || TARGET_KEY.test(key))) ||
    (isPackedAddress(host) && TARGET_KEY.test(key));
  return isLikely || host.includes('.')
    ? [{ address, span: { start: 0, end: text.length }, isDoubtful: !isLikely }]
    : [];
}

/** `3221225985` and `0xc0000201` are addresses too. */
function isPackedAddress(text: string): boolean {
  return /^(?:\d{8,10}|0x[\da-f]{7,8}|(?:0\d{1,4}|0x[\da-f]{1,2})(?:\.[\da-fx]{1,5}){3})$/i.test(text);
}

function hostsOf({ program, args }: Command): AddressMention[] {
  const after = args.map((word) => ({ text: word.text.replace(/["']/g, ''), span: spanOf(word) }));
  const inner = after
    .filter(({ text }) => /\s/.test(text))
    .flatMap(({ text, span }) => addressesIn(text, '').map((found) => ({ ...found, span })));
  if (!isNetworkProgram(program) && program !== 'git') return inner;
  const words = after.filter(
    ({ text }) => !/^-|^\d{1,5}$/.test(text) && (program !== 'git' || /^[\w.-]+@[\w.-]+:/.test(text)),
  );
  const hosts = words.flatMap(({ text, span }) => {
    const bare = bareHost(text.replace(/^@/, ''));
    if (!bare) return [];
    const isName = /\.\p{L}/u.test(bare.host) && !FILE_ENDING.test(bare.host);
    const isOnly = words.length === 1 && program !== 'openssl';
    return isName || isOnly || bare.hasPort || text.includes('@') || isPackedAddress(bare.host)
      ? { address: bare.address, span }
      : [];
  });
  return [...inner, ...hosts];
}
