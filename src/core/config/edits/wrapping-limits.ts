import { plainName } from '../../encode/plain';
import { isJsonObject, valueAt } from '../../json';
import { CLIENTS } from '../clients';
import { isWholeLine } from '../commands';
import type { ServerEntry } from '../entry';
import { bars } from '../server-lists';
import { referencesIn } from '../variables';

/** Why an entry cannot be changed, and what to do about it. They quote nothing of the config but a key. */
export interface RewriteRefusal {
  readonly reason: string;
  readonly instead: string;
}

const BY_HAND = 'Install the Toolvet command line, and edit the entry to run "toolvet guard --name NAME -- COMMAND…".';
const WATCH = 'Rescan it regularly; Toolvet also watches the tools that VS Code holds.';
const LOCAL_KEYS = ['command', 'args', 'env', 'environment', 'cwd', 'envFile'];

export const UNUSUAL_ENTRY: RewriteRefusal = {
  reason: 'The entry is written in a way that Toolvet cannot safely rewrite.',
  instead: BY_HAND,
};

export const NO_NAME_FOR_GUARD: RewriteRefusal = {
  reason:
    'Git tracks this file, and its client expands no variable for the home folder, so the guard could be named only by a path of this computer.',
  instead: 'Put "toolvet" on PATH, for your teammates too, and try again. Or move the server to .vscode/mcp.json.',
};

/** `labels` are what the guard would be given as its name and id. */
export function whyNotWrappable(entry: ServerEntry, labels: readonly string[]): RewriteRefusal | undefined {
  return whyNotListed(entry) ?? whyNotInFile(entry) ?? whyNotNamed(entry, labels) ?? whyNotLaunched(entry);
}

/** A remote entry has no place for what was added to its guard's process. */
export function whyNotUnwrappable({ guard, written, raw }: ServerEntry): RewriteRefusal | undefined {
  if (written.transport === 'stdio') return undefined;
  const header = written.envHeaders.find(({ prefix }) => prefix === '' || !raw.env_vars);
  if (header) {
    return {
      reason: `The header "${plainName(header.name)}" comes from a variable that the entry does not set.`,
      instead: `Add "${plainName(header.variable)}" to the entry’s "env", and remove the guard again.`,
    };
  }
  const added = written.extras.filter(({ path }) => !/^(?:command|args)$/.test(String(path[0])));
  if (!guard || added.length === 0) return undefined;
  const keys = added.map(({ name }) => `"${plainName(name)}"`).join(', ');
  return {
    reason: `A remote entry has no place for ${keys}.`,
    instead: `Take ${added.length === 1 ? 'that' : 'these'} out of the entry, and remove the guard again.`,
  };
}

/** A client matches its lists against the guard's command, and so no longer against the server's. */
function whyNotListed({ name, client, written, lists = [], barred }: ServerEntry): RewriteRefusal | undefined {
  if (barred) {
    return {
      reason: 'A list of allowed or denied servers bars this server, and a guard would get it past that list.',
      instead: 'Remove the entry, or ask your administrator.',
    };
  }
  if (lists.some((list) => bars(list, { name }))) {
    return {
      reason: 'A list allows this server by its command or URL, and would block it behind a guard.',
      instead: 'Ask your administrator to allow it by name.',
    };
  }
  const isOpen = written.words.some(({ text }) =>
    referencesIn(text, CLIENTS[client]).some(({ kind }) => /input|config|file/.test(kind)),
  );
  return isOpen && lists.some(({ denied }) => denied.some((rule) => !('serverName' in rule)))
    ? {
        reason: 'A list denies servers by command or URL, and this one’s is not known until it starts.',
        instead: 'Write the command or URL in the entry.',
      }
    : undefined;
}

function whyNotInFile({ file }: ServerEntry): RewriteRefusal | undefined {
  if (file.pluginRoot !== undefined)
    return { reason: 'The server belongs to a plugin, whose next update would remove the guard.', instead: WATCH };
  return file.path.endsWith('.md')
    ? { reason: 'Toolvet does not edit an agent’s front matter.', instead: BY_HAND }
    : undefined;
}

function whyNotNamed({ client, written }: ServerEntry, labels: readonly string[]): RewriteRefusal | undefined {
  const isAltered = (label: string): boolean =>
    /^$|^~|\$\{|\p{Cc}/u.test(label) || referencesIn(label, CLIENTS[client]).length > 0;
  if (![...labels, ...written.headers.map(({ name }) => name)].some(isAltered)) return undefined;
  return {
    reason: 'The client would not pass the name of this server, or of a header, to the guard as it is written.',
    instead: 'Use a plain name.',
  };
}

function whyNotLaunched({ client, guard, launch, raw, written }: ServerEntry): RewriteRefusal | undefined {
  if (guard) return { reason: 'The entry already runs through a guard.', instead: 'Remove that guard first.' };
  if (raw.sandboxEnabled === true) {
    return {
      reason: 'In the editor’s sandbox, the guard could not keep its pins.',
      instead: `Keep the sandbox. ${WATCH}`,
    };
  }
  if (valueAt(raw, ['dev', 'debug'])) {
    return {
      reason: 'VS Code can debug a server only if its command is node or python.',
      instead: 'Remove "dev.debug" once you have finished debugging.',
    };
  }
  if (launch.transport === 'stdio') {
    if (!isWholeLine(launch.command)) return undefined;
    return { reason: 'The entry’s "command" holds its arguments too.', instead: 'Move the arguments to "args".' };
  }
  if (valueAt(raw, ['oauth', 'enterpriseManaged']) || raw.authProviderType)
    return { reason: 'The client signs in to this server with an account that the guard cannot use.', instead: WATCH };
  if (client === 'opencode' && raw.oauth !== undefined)
    return { reason: 'opencode allows no "oauth" in an entry that starts a program.', instead: BY_HAND };
  if (raw.env_http_headers)
    return {
      reason: 'Toolvet does not rewrite "env_http_headers".',
      instead: `${BY_HAND} Its option --header-env does the same.`,
    };
  if (written.headersHelper)
    return { reason: 'The guard does not run "headersHelper".', instead: 'Write the headers in "headers".' };
  if (/^(?:unix|pipe):/i.test(launch.url))
    return { reason: 'The guard cannot reach a socket or a named pipe.', instead: WATCH };
  if (isJsonObject(raw.transport) && raw.transport.url) return UNUSUAL_ENTRY;
  const stray = LOCAL_KEYS.find((key) => Object.hasOwn(raw, key));
  return stray === undefined
    ? undefined
    : { reason: `The entry has both a URL and "${stray}".`, instead: `Remove "${stray}".` };
}
