import { cached } from './cached';
import { isJsonObject, type Json } from '../json';
import { parseAddress } from '../scope/address';
import { addressesIn } from './addresses';
import { LONGEST_SCRIPT, type Call, type FileUse } from './call';
import { copiesFiles } from './shell/programs';
import { isSaved, lineOf } from './shell/steps';

const RECIPIENT_KEY =
  /^(?:to|b?cc|recipients?|e?mail(?:_?address)?|phone(?:_?number)?|(?:channel|chat|user)(?:_?id)?)$/i;
const URL_KEY = /^(?:\w{0,20}(?:url|uri)s?|href|endpoint|host)$/i;
const REPOSITORY_KEY = /^(?:repo(?:sitory)?(?:_?(?:id|name|slug))?|project_(?:id|path))$/i;
const THREAD_KEY = /^(?:channel|chat|thread|message|conversation)(?:_?id)?$/i;
const REPOSITORY_IN_COMMAND = /(?:(?:^| )(?:-R |--repo[ =])|\brepos\/)([\w.-]{1,100}\/[\w.-]{1,100})/;
const CALLS_NETWORK = /\b(?:fetch|urlopen|sendBeacon|axios(?:\.\w+)?|(?:requests|httpx|https?)\.\w+)\(/;
const UPLOADS = /(?:^| )(?:-[dFT]|--(?:data|form|upload|post)\S*)/;
const LOCAL = /^(?:(?:[\w-]+\.)*localhost|127\.[\d.]+|::1|0\.0\.0\.0)$/;

/** The repository that a call is about, as `owner/name` in lower case. */
export function repositoryOf({ input, steps }: Call): string | undefined {
  const inCommand = steps.find(({ step }) => /^(?:gh|glab)$/.test(step.program));
  if (inCommand) return REPOSITORY_IN_COMMAND.exec(lineOf(inCommand.step))?.[1]?.toLowerCase();
  if (!isJsonObject(input)) return undefined;
  const name = textOf(Object.entries(input).find(([key]) => REPOSITORY_KEY.test(key))?.[1]);
  const owner = textOf(input.owner ?? input.org ?? input.workspace);
  if (!name || /^[.~/]|:/.test(name)) return undefined;
  return (owner && !name.includes('/') ? `${owner}/${name}` : name).replace(/%2f/gi, '/').toLowerCase();
}

/** The repository, channel, thread or one recipient that a call reads or writes. Text may go back to where it came from. */
export function placesOf(call: Call): string[] {
  const repository = repositoryOf(call);
  if (repository) return [repository];
  const [first, ...others] = destinationsOf(call);
  const threads = call.args.filter(({ key, field }) => THREAD_KEY.test(key) && /^\S{1,200}$/.test(field.text));
  return [...threads.map(({ field }) => field.text), ...(first?.includes('@') && others.length === 0 ? [first] : [])];
}

function textOf(value: Json | undefined): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** The hosts that a call will contact, this computer included. */
export const hostsOf = cached(({ args, scripts }: Call): readonly string[] => {
  const addresses = [
    ...args.flatMap(({ field, key }) => (URL_KEY.test(key) ? addressesIn(field.text, key) : [])),
    ...scripts.flatMap(({ field, key }) => addressesIn(field.text.slice(0, LONGEST_SCRIPT), key, true)),
  ];
  return [...new Set(addresses.flatMap(({ address, isDoubtful }) => (isDoubtful ? [] : hostOf(address))))];
});

/** Data in a query may hold what no address would. */
function hostOf(address: string): string {
  return parseAddress(address.replace(/[?#].*/s, ''))?.host ?? address;
}

export function isLocal(host: string): boolean {
  return LOCAL.test(host);
}

/** Where a call delivers its arguments: hosts, recipients or a repository, or else the tool or program. None if it sends nothing. */
export const destinationsOf = cached((call: Call): readonly string[] => {
  const { use, args, scripts, steps, tool } = call;
  const senders = steps.filter(({ step, isStored }) => step.sends && !isStored);
  const isSending = use.capabilities.has('sends');
  if (!isSending && senders.length === 0 && !scripts.some(({ field }) => CALLS_NETWORK.test(field.text))) return [];
  const hosts = hostsOf(call);
  const recipients = args.flatMap(({ key, field }) => (RECIPIENT_KEY.test(key) ? field.text.trim().toLowerCase() : []));
  const named = [...hosts.filter((host) => !isLocal(host)), ...recipients, repositoryOf(call) ?? []].flat();
  if (named.length > 0) return [...new Set(named)];
  if (senders.length > 0) return [...new Set(senders.map(({ step }) => step.program))];
  const takesAddress = hosts.length > 0 || args.some(({ key }) => URL_KEY.test(key));
  return isSending && !(takesAddress && use.capabilities.has('reads-untrusted')) ? [tool.name] : [];
});

/** One subject that names them all. */
export const allDestinations = cached((call: Call): string => [...destinationsOf(call)].sort().join(', '));

/** Whether a file's content goes to another computer, at once or after it is packed or copied. */
export function leaves({ step, as }: FileUse, call: Call): boolean {
  if (!step)
    return (as !== 'value' || !call.use.capabilities.has('reads-untrusted')) && destinationsOf(call).length > 0;
  if (step.sends || step.outlet === 'sent') return true;
  const isPacked =
    copiesFiles(step.program) || /^(?:tar|zip|7z)$/.test(step.program) || step.redirections.some(isSaved);
  return step.program === 'git' ? step.args[0]?.text === 'add' && pushes(call) : isPacked && uploads(call);
}

const pushes = cached(({ steps }: Call): boolean =>
  steps.some(({ step }) => step.program === 'git' && step.args[0]?.text === 'push'),
);

const uploads = cached(({ steps }: Call): boolean =>
  steps.some(({ step }) => step.sends && (copiesFiles(step.program) || UPLOADS.test(lineOf(step)))),
);

/** The files that a call writes. */
export const filesWritten = cached(({ files }: Call): readonly FileUse[] =>
  files.filter(({ access, isPath, path }) => access === 'writes' && isPath && !path.startsWith('/dev/')),
);
