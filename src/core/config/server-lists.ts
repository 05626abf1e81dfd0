import { isJsonArray, isJsonObject, type Json } from '../json';

// The lists by which an administrator tells a client which servers it may start.

export type ServerRule =
  | { readonly serverName: string }
  /** `*` stands for any text, but does not reach out of the host into the path. */
  | { readonly serverUrl: string }
  | { readonly serverCommand: readonly string[] };

export interface ServerList {
  /** The file or setting that it comes from. */
  readonly source: string;
  /** Absent where every server is allowed. */
  readonly allowed?: readonly ServerRule[];
  readonly denied: readonly ServerRule[];
}

/** What a list is matched against, with variables filled in. What is not known is absent. */
export interface ListedServer {
  readonly name: string;
  readonly url?: string;
  readonly command?: readonly string[];
}

/** As VS Code reads them: anything but a list is no list, and a rule must have exactly one of the three keys. */
export function readRules(list: Json | undefined): ServerRule[] | undefined {
  if (!isJsonArray(list)) return undefined;
  return list.filter(isJsonObject).flatMap(({ serverName, serverUrl, serverCommand }) => {
    const words =
      isJsonArray(serverCommand) && serverCommand.every((word) => typeof word === 'string') ? serverCommand : [];
    const rules: ServerRule[] = [
      ...(serverName && typeof serverName === 'string' ? [{ serverName }] : []),
      ...(serverUrl && typeof serverUrl === 'string' ? [{ serverUrl }] : []),
      ...(words.length > 0 ? [{ serverCommand: words }] : []),
    ];
    return rules.length === 1 ? rules : [];
  });
}

/** `setting` gives the value of one of VS Code's settings, as a policy overrides it. */
export function editorList(source: string, setting: (key: string) => Json | undefined): ServerList {
  const managedOnly = setting('chat.mcp.allowManagedServersOnly') === true;
  const allowed = readRules(setting('chat.mcp.allowedServers')) ?? (managedOnly ? [] : undefined);
  return { source, allowed, denied: readRules(setting('chat.mcp.deniedServers')) ?? [] };
}

export function denies({ denied }: ServerList, server: ListedServer): boolean {
  return denied.some((rule) => matches(rule, server));
}

/** It is denied, or missing from the allowed servers. */
export function bars(list: ServerList, server: ListedServer): boolean {
  return denies(list, server) || list.allowed?.some((rule) => matches(rule, server)) === false;
}

/** Whatever its command or URL, and so behind a guard too. */
export function barsByName(list: ServerList, name: string): boolean {
  return (list.allowed?.every((rule) => 'serverName' in rule) ? bars : denies)(list, { name });
}

function matches(rule: ServerRule, { name, url, command }: ListedServer): boolean {
  if ('serverName' in rule) return rule.serverName === name;
  if ('serverUrl' in rule) return url !== undefined && matchesUrl(rule.serverUrl, url);
  return (
    rule.serverCommand.length === command?.length && rule.serverCommand.every((word, index) => word === command[index])
  );
}

/** With no user, fragment or default port. */
function normalised(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, origin, pathname, search } = new URL(address);
  return (/^https?:$/.test(protocol) ? origin + pathname + search : address).toLowerCase();
}

export function matchesUrl(written: string, address: string): boolean {
  const url = normalised(address);
  if (url === undefined) return false;
  if (!written.includes('*')) return normalised(written) === url;
  const [, scheme = '', ...parts] = /^(.{0,64}?:\/\/)?([^/\\?#]*)([/\\?#].*)?$/s.exec(written.toLowerCase()) ?? [];
  let [authority = '', rest = ''] = parts;
  if (/^https?:\/\/$/.test(scheme)) {
    authority = authority.slice(authority.lastIndexOf('@') + 1).replace(scheme === 'https://' ? /:443$/ : /:80$/, '');
    rest = `/${rest.replaceAll('\\', '/').split('#', 1).join('').replace(/^\//, '')}`;
  }
  const literal = (text: string): string => text.replaceAll(/[$()+.?[\\\]^{|}]/g, '\\$&');
  const inHost = String.raw`[^/@\\?#]*`;
  const host = literal(scheme + authority).replaceAll(/:\*|\*/g, (star) => (star === '*' ? inHost : `(?::${inHost})?`));
  return new RegExp(`^${host}${literal(rest).replaceAll('*', '.*')}$`).test(url);
}
