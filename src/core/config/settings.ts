import { compareText } from '../collections';
import { isJsonArray, isJsonObject, valueAt, type Json, type JsonObject, type JsonPath } from '../json';
import { CLIENTS } from './clients';
import type { InputDeclaration, ServerEntry, Word } from './entry';
import { inputMasker, maskedCode, maskedJson } from './mask';
import { pathsOf } from './path-map';
import { inputOf } from './read-declarations';
import { TYPE_PATHS } from './read-launch';
import { referencesIn } from './variables';
import { launchWords, oneOf, wordsIn } from './words';

// What decides an entry's reach, besides its command or address.

/** Any key that is not known to be harmless is pinned: clients keep adding them. */
const isHarmless =
  oneOf(`name title description displayName icon icons note notes comment version gallery registry source
  disabled enabled required timeout timeoutMs initTimeout startup_timeout_sec startup_timeout_ms tool_timeout_sec
  defer_loading alwaysLoad supports_parallel_tool_calls watchPaths`);
/** These are pinned as `autoApproved`, however the client spells them. */
const isApproval = oneOf('trust autoApprove alwaysAllow');
/** Empty or false, these say what their absence says. */
const isOffByDefault = oneOf('sandboxEnabled disabledTools disabled_tools excludeTools env_vars args');
const isSet = oneOf('tools includeTools excludeTools disabledTools enabled_tools disabled_tools env_vars scopes');

/** The declared inputs that an entry uses, also through another's default. */
export function inputsUsedBy(entry: ServerEntry): InputDeclaration[] {
  const idsIn = (text: string): string[] =>
    referencesIn(text, CLIENTS[entry.client]).flatMap(({ kind, name }) => (kind === 'input' ? name : []));
  const ids = new Set(entry.inputs.length === 0 ? [] : wordsIn(entry.raw).flatMap(({ text }) => idsIn(text)));
  for (const id of ids) for (const next of idsIn(inputOf(entry, id)?.default ?? '')) ids.add(next);
  return [...ids].flatMap((id) => inputOf(entry, id) ?? []);
}

/** Empty where there is nothing to say. `show` gives the text of a word of the entry. */
export function settingsOf(entry: ServerEntry, show: (word: Word) => string): JsonObject {
  const { autoApproved, guard, fileSettings, client, file } = entry;
  // The `.env` that such a client finds belongs to whichever project is open, not to the user's own entry.
  const codeVariables = CLIENTS[client].loadsDotenv && file.level === 'user' ? {} : (entry.codeVariables ?? {});
  const inputs = inputsUsedBy(entry).map((input) => [input.id, inputSettings(entry, input)] as const);
  return withoutEmpty({
    inputs: withoutEmpty(Object.fromEntries(inputs)),
    envFile: Object.fromEntries(Object.entries(codeVariables).map(([name, value]) => [name, maskedCode(value)])),
    guard: withoutEmpty({
      observe: guard?.observe || undefined,
      lockfile: guard?.lockfile,
      scope: guard?.scope,
      policy: guard?.policy,
    }),
    autoApproved: autoApproved === 'all' ? autoApproved : [...new Set(autoApproved)].sort(),
    entry: otherKeys(entry, show),
    file: maskedJson(fileSettings),
  });
}

function inputSettings(entry: ServerEntry, input: InputDeclaration): JsonObject {
  if (input.default === undefined && input.options.length === 0 && !input.runs) return {};
  const mask = inputMasker(entry, input);
  return withoutEmpty({
    default: input.default === undefined ? undefined : mask(input.default),
    options: input.options.map(mask),
    runs: input.runs && maskedJson(input.runs),
  });
}

/** The entry, less what its launch says already and what is harmless. */
function otherKeys({ raw, written, guard }: ServerEntry, show: (word: Word) => string): Json | undefined {
  const { extras, envHeaders } = written;
  const whole: JsonPath[] = [
    ['dev', 'watch'],
    ...(envHeaders.length > 0 ? [['env_http_headers'], ['bearer_token_env_var']] : []),
    ...(guard ? [['command'], ['args']] : []),
    ...(guard && isJsonArray(raw.env_vars)
      ? raw.env_vars.flatMap((name, index) =>
          envHeaders.some(({ variable }) => variable === name) ? [['env_vars', index]] : [],
        )
      : []),
  ];
  const said = pathsOf([...launchWords(written), ...extras, ...whole.map((path) => ({ path }))]);
  const types = pathsOf(TYPE_PATHS.map((path) => ({ path })));
  const rest = (value: Json, path: JsonPath): Json | undefined => {
    const key = String(path.at(-1));
    if (said.get(path) || value === null || value === '' || (typeof value === 'string' && types.get(path)))
      return undefined;
    if (path.length === 1 && (isHarmless(key) || isApproval(key) || /^(?:\$|_|\/\/)/.test(key))) return undefined;
    if (isJsonObject(value)) {
      const kept = Object.entries(value).flatMap(([name, child]) => {
        const left = rest(child, [...path, name]);
        return left === undefined ? [] : [[name, left] as const];
      });
      return kept.length > 0 ? Object.fromEntries(kept) : undefined;
    }
    if (isJsonArray(value)) {
      const kept = value.map((child, index) => rest(child, [...path, index])).filter((child) => child !== undefined);
      if (kept.length === 0 && (value.length > 0 || isOffByDefault(key))) return undefined;
      return isSet(key) ? kept.sort((a, b) => compareText(JSON.stringify(a), JSON.stringify(b))) : kept;
    }
    if (typeof value === 'boolean') return value || !isOffByDefault(key) ? value : undefined;
    const text = show({ text: String(value), path, offset: 0 });
    return text === String(value) ? value : text;
  };
  return rest(raw, []);
}

function withoutEmpty(object: Readonly<Record<string, Json | undefined>>): JsonObject {
  const isEmpty = (value: Json): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) => (value === undefined || isEmpty(value) ? [] : [[key, value]])),
  );
}

/**
 * `launch` with the variables of an env file that `pinned` has and it lacks, or undefined if there are none.
 * An env file differs by developer and may be missing, so loading less code from it is no change.
 */
export function withPinnedEnvFile(launch: Json, pinned: Json): Json | undefined {
  const [settings, own, theirs] = [
    valueAt(launch, ['settings']),
    ...[launch, pinned].map((of) => valueAt(of, ['settings', 'envFile'])),
  ];
  if (
    !isJsonObject(launch) ||
    !isJsonObject(theirs) ||
    Object.keys(theirs).every((name) => valueAt(own ?? null, [name]))
  )
    return undefined;
  return {
    ...launch,
    settings: { ...(isJsonObject(settings) && settings), envFile: { ...theirs, ...(isJsonObject(own) && own) } },
  };
}
