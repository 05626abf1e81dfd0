import ipaddr from 'ipaddr.js';

/** A block of addresses; one address is a block with a full prefix. IPv4-mapped addresses are IPv4. */
export type Block = readonly [ipaddr.IPv4 | ipaddr.IPv6, number];

/** A target or a rule's value, normalised. */
export interface Address {
  /** Lower-case ASCII with no trailing dot, or an IP address in its standard form. */
  readonly host: string;
  readonly block?: Block;
  /** These three are absent where the text does not give them. */
  readonly scheme?: string;
  readonly port?: string;
  readonly path?: string;
}

const DEFAULT_PORTS = new Map([
  ['http:', '80'],
  ['ws:', '80'],
  ['https:', '443'],
  ['wss:', '443'],
  ['ftp:', '21'],
]);
const HOST_NAME = /^[\w-]{1,63}(?:\.[\w-]{1,63})*$/;
const LONGEST_HOST = 253;
/** Parsers disagree on these, so the program that gets the target might reach another host than the one that we judged. */
const AMBIGUOUS = /^[^?#]*\\|[\s\p{Cc}]|^(?:[^/]*\/\/)?[^/?#@]*@[^/?#@]*@/u;

function bitsOf(address: Block[0]): number {
  return address.kind() === 'ipv4' ? 32 : 128;
}

function parseHost(written: string): Pick<Address, 'host' | 'block'> | undefined {
  // The URL parser folds case, IDN, percent-escapes and numeric addresses, but only under a scheme that it knows.
  const fold = (host: string): string => (URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : '');
  const host = fold(fold(written).replace(/\.{1,8}$/, '')).replace(/^\[|\]$/g, '');
  if (!ipaddr.isValid(host)) return host.length <= LONGEST_HOST && HOST_NAME.test(host) ? { host } : undefined;
  const address = ipaddr.process(host);
  return { host: address.toString(), block: [address, bitsOf(address)] };
}

export function parseBlock(text: string): Block | undefined {
  const [, written = '', length] = /^([\d.:a-f]{2,45})\/(\d{1,3})$/i.exec(text) ?? [];
  // Other tools read "10/8" as 10.0.0.0/8, and the URL parser as 0.0.0.10/8.
  if (!ipaddr.IPv6.isValid(written) && !ipaddr.IPv4.isValidFourPartDecimal(written)) return undefined;
  const address = ipaddr.process(written);
  const prefix = Number(length) - (written.includes(':') ? 128 - bitsOf(address) : 0);
  return prefix >= 0 && prefix <= bitsOf(address) ? [address, prefix] : undefined;
}

/** Reads a URL, a host with or without port and path, an IP address or a CIDR block. */
export function parseAddress(written: string): Address | undefined {
  const text = written.trim();
  if (AMBIGUOUS.test(text)) return undefined;
  if (/^[\d.:a-f]{1,45}\/\d{1,3}$/i.test(text) && !/^[\d.]+:\d+\//.test(text)) {
    const block = parseBlock(text);
    return block && { host: `${block[0].toString()}/${block[1]}`, block };
  }
  const hasScheme = /^[a-z][\d+.a-z-]*:\/\//i.test(text);
  const absolute = hasScheme ? text : `bare://${ipaddr.IPv6.isValid(text) ? `[${text}]` : text}`;
  const url = URL.canParse(absolute) ? new URL(absolute) : undefined;
  const host = url && parseHost(url.hostname);
  if (!url || !host) return undefined;
  const scheme = hasScheme ? url.protocol : undefined;
  return {
    ...host,
    scheme,
    port: url.port || DEFAULT_PORTS.get(url.protocol),
    path: url.pathname || (hasScheme ? '/' : undefined),
  };
}
