import ipaddr from 'ipaddr.js';

function rangeOf({ hostname }: URL): string {
  const host = hostname.replace(/^\[|[\].]$/g, '');
  if (ipaddr.isValid(host)) return ipaddr.process(host).range();
  return host === 'localhost' || host.endsWith('.localhost') ? 'loopback' : 'unicast';
}

export function isLoopback(url: URL): boolean {
  return ['loopback', 'unspecified'].includes(rangeOf(url));
}

/** Nobody on the way can read what is sent to it. */
export function isConfidential(url: URL): boolean {
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url));
}

/** Whether `url` is at `home`'s origin, or at its https form. */
export function isWithinOrigin(home: URL, url: URL): boolean {
  return url.origin === home.origin || (url.protocol === 'https:' && url.host === home.host && url.port === '');
}

/** A server may not send us to a program, anywhere in the clear, or from outside to this computer or its network. */
export function maySendTo(server: URL, url: URL): boolean {
  if (!isConfidential(url) || url.username || url.password) return false;
  return isLoopback(url) ? isLoopback(server) : [rangeOf(server), 'unicast'].includes(rangeOf(url));
}
