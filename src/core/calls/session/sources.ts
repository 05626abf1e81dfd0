import { hasAny, wordSet } from '../../capabilities/words';
import { secretFileAt } from '../../paths/secret-files';
import type { Call, FileUse } from '../call';
import { destinationsOf, placesOf, repositoryOf } from '../destinations';
import { ROOTED } from '../mentions';
import { isSql } from '../shell/literals';
import { isDatabaseClient } from '../shell/programs';
import { lineOf } from '../shell/steps';
import { isWithin, normalPath, type Surroundings } from '../surroundings';
import { hashOf, markOfFile, probesOf, saltedHash } from './marks';
import type { SessionMemory, TextSource } from './memory';

/** Installed software is public, wherever it lies. */
const INSTALLED =
  /^\/(?:usr|dev|opt\/homebrew)\/|(?:^|\/)(?:node_modules|(?:site|dist)-packages|\.cargo\/registry|go\/pkg|\.m2)\//;
const KINDS = [
  ['mailbox', wordSet('mail email gmail inbox outlook imap')],
  ['database', wordSet('sql database db mongodb postgres mysql sqlite redis collection table record row')],
  [
    'account',
    wordSet(`slack channel chat conversation sms dm whatsapp imessage drive notion calendar contact customer invoice crm
      employee vault secret password credential env environment clipboard note memory spreadsheet`),
  ],
] as const;
/** Their answers are the project's, or were on a screen that anyone could open. */
const NOT_PRIVATE = wordSet('git browser issue pr mr');
/** The names of tables and channels are quoted all the time. */
const OUTLINE = wordSet('schema index describe explain');
const FETCHES = /^(?:curl|wget|http|xh|iwr|irm|invoke-webrequest|invoke-restmethod)$/;
/** They say where a call goes, and not what it carries. */
const ROUTING_KEY = /^(?:to|b?cc|recipients?|owner|repo|branch|base|head|sha|ref|channel)$|(?:_id|Id|_ts|^id)s?$/;

/** The file's real path in its normal form, if it is private: outside the project, ignored by git, or a copy of such text. */
export function privatePath(
  file: FileUse,
  { lookUp, workplace }: Surroundings,
  memory: SessionMemory,
): string | undefined {
  const real = lookUp?.(file.path)[0]?.path;
  const path = normalPath(real ?? file.path, workplace);
  if (secretFileAt(path) || holdsCopy(file, { lookUp, workplace }, memory)) return path;
  if (INSTALLED.test(path) || path.endsWith('.pub')) return undefined;
  const isInProject = ROOTED.test(path)
    ? workplace?.projects.some((folder) => isWithin(normalPath(folder, workplace), path))
    : true;
  return !isInProject || (real !== undefined && workplace?.isIgnored(real)) ? path : undefined;
}

/** By where a write to it would land, since the file may be on another server's disk. */
export function holdsCopy({ path }: FileUse, { lookUp, workplace }: Surroundings, memory: SessionMemory): boolean {
  if (!memory.holdsPrivateText) return false;
  const places = lookUp?.(path, true).map((facts) => facts.path) ?? [path];
  return places.some((place) => memory.sourceOf([hashOf(markOfFile(normalPath(place, workplace), memory.salt))]));
}

/** The files whose content a call reads. Any word of a command could be one, so there it must exist or look like one. */
export function filesRead({ files }: Call, surroundings: Surroundings, memory: SessionMemory): FileUse[] {
  const isFile = (file: FileUse, { step, path } = file): boolean =>
    !step ||
    /^~|^\/.+\/./.test(path) ||
    Boolean(secretFileAt(path) ?? surroundings.lookUp?.(path).length) ||
    holdsCopy(file, surroundings, memory);
  return files.filter((file) => file.access === 'reads' && file.as !== 'stored' && file.isPath && isFile(file));
}

/** Where the result of a call comes from, if that is the project or something private. */
export function sourceOfResult(call: Call, surroundings: Surroundings, memory: SessionMemory): TextSource | undefined {
  const { capabilities, name, words, withFiles } = call.use;
  const repository = repositoryOf(call);
  const isReading =
    withFiles !== 'other' ? withFiles === 'searches' || !capabilities.has('writes') : capabilities.has('reads-private');
  if (!isReading && call.steps.length === 0) return undefined;
  if (repository) return surroundings.workplace?.repositories.includes(repository) ? 'project' : 'repository';
  if (
    call.steps.some(({ step }) => isDatabaseClient(step.program)) ||
    call.scripts.some(({ field }) => isSql(field.text))
  )
    return 'database';
  const files = filesRead(call, surroundings, memory);
  if (files.some((file) => privatePath(file, surroundings, memory))) return 'file';
  if (files.length > 0) return 'project';
  if (capabilities.has('runs-code') || hasAny(name, NOT_PRIVATE) || hasAny(name, OUTLINE)) return undefined;
  if (call.args.some(({ field }) => field.inKey && /^(?:collection|database|table|sql)$/.test(field.text)))
    return 'database';
  return capabilities.has('reads-private') ? KINDS.find(([, kind]) => hasAny(words, kind))?.[0] : undefined;
}

export function readsUntrusted({ use, steps, documents, args }: Call): boolean {
  const readsAddress =
    use.withFiles === 'reads' && documents.length === 0 && args.some(({ field }) => /^https?:\/\//.test(field.text));
  return (
    use.capabilities.has('reads-untrusted') ||
    readsAddress ||
    steps.some(
      ({ step }) =>
        (FETCHES.test(step.program) && step.sends) ||
        (/^(?:gh|glab)$/.test(step.program) && /^(?:(?:issue|pr|mr) (?:view|list|diff)|api|search)/.test(lineOf(step))),
    )
  );
}

export function placeHashes(call: Call, { salt }: SessionMemory): number[] {
  return placesOf(call).map((place) => saltedHash(place, salt));
}

/** The private source of the text in a call's arguments, as written or encoded. */
export function sourceOfArguments(call: Call, memory: SessionMemory): TextSource | undefined {
  if (!memory.holdsPrivateText) return undefined;
  const carried = call.args.filter(
    ({ field, key }) => !field.inKey && (!ROUTING_KEY.test(key) || field.text.length > 100),
  );
  const decoded = carried.flatMap(({ excerpts }) => excerpts.flatMap(({ readings }) => readings.slice(1)));
  const text = [...carried.map(({ field }) => field), ...decoded].map((each) => each.text).join('\n');
  return memory.sourceOf(probesOf(text, memory.salt), placeHashes(call, memory));
}

/** It sends, destroys or runs something. */
export function isRisky(call: Call): boolean {
  const { capabilities } = call.use;
  return capabilities.has('destroys') || capabilities.has('runs-code') || destinationsOf(call).length > 0;
}
