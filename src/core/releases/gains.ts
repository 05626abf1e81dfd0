import { groupBy } from '../collections';
import { parseJsonc } from '../config/jsonc';
import { wordsIn } from '../config/words';
import { valueAt, type Json } from '../json';
import { clip } from '../phrases';
import { redactSecrets } from '../redact/redact';
import { GAIN_KINDS, gainEvidence, type Gain } from '../listing/gain';
import { fileTraits, isAside } from './file-traits';
import { INSTALL_SCRIPTS } from './manifest-traits';
import type { Trait } from './trait';

/** A release as it was fetched. */
export interface Contents {
  /** By their path in the package. */
  readonly files: ReadonlyMap<string, Buffer>;
  /** What an npm registry says of it. */
  readonly metadata?: Json;
}

type Found = Trait & { readonly file: string };

const MOST_OF_A_KIND = 20;
const QUOTED = { before: 40, after: 120 };
const READ = /["'`](?:\.{1,2}\/)?[\w./-]{1,200}\.json(?=["'`])/g;
const LOADED = /(?:\b(?:require|import)\s{0,9}\(|\b(?:from|import))\s{0,9}["'`](\.[^"'`\n]{1,200})["'`]/g;

/** The paths that a file loads or, for the manifest, starts. */
function pathsLoadedBy(file: string, text: string): string[] {
  if (file !== 'package.json')
    return [
      ...Array.from(text.matchAll(LOADED), ([, loaded = '']) => loaded),
      ...Array.from(text.matchAll(READ), ([read]) => read.slice(1)),
    ];
  const { root } = parseJsonc(text);
  const starts = [['main'], ['bin'], ...INSTALL_SCRIPTS.map((name) => ['scripts', name])];
  return starts.flatMap((key) => wordsIn(valueAt(root, key) ?? null)).flatMap((word) => word.text.split(' '));
}

function resolved(from: string, path: string): string {
  const steps = from.split('/').slice(0, -1);
  for (const step of path.split('/')) {
    if (step === '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

/** The files that may run: a test or a document counts once other code loads it. */
function runnableFiles({ files }: Contents): string[] {
  const runnable = new Set([...files.keys()].filter((file) => !isAside(file)));
  for (const file of runnable) {
    for (const path of pathsLoadedBy(file, files.get(file)?.toString() ?? ''))
      for (const ending of ['', '.js', '.json', '/index.js'])
        if (files.has(resolved(file, path) + ending)) runnable.add(resolved(file, path) + ending);
  }
  return [...runnable];
}

function traitsIn({ files }: Contents, chosen: readonly string[]): Map<string, Found[]> {
  const found = chosen.flatMap((file) =>
    fileTraits(file, files.get(file) ?? Buffer.alloc(0)).map((trait) => ({ ...trait, file })),
  );
  return groupBy(found, ({ kind, key }) => `${kind} ${key}`);
}

function lineAround(text: string, offset: number): string {
  const [start, end] = [Math.max(0, offset - QUOTED.before), offset + QUOTED.after];
  return `${text.slice(start, offset).split('\n').at(-1)}${text.slice(offset, end).split('\n')[0]}`.trim();
}

/** Of several uses, the one whose line the pinned release does not have. */
function gainOf(uses: readonly Found[], before: Contents, after: Contents): Gain[] {
  const texts = new Map<string, readonly string[]>();
  const placed = uses.slice(0, 500).map((use) => {
    const { file, offset } = use;
    if (!texts.has(file))
      texts.set(
        file,
        [after, before].map(({ files }) => files.get(file)?.toString() ?? ''),
      );
    const [text = '', earlier = ''] = texts.get(file) ?? [];
    return { ...use, text, earlier, quote: offset === undefined ? undefined : lineAround(text, offset) };
  });
  const use = placed.find(({ earlier, quote = '' }) => !earlier.includes(quote)) ?? placed[0];
  if (!use) return [];
  const { kind, key, what = key, file, text, offset, quote } = use;
  const line = offset === undefined ? undefined : text.slice(0, offset).split('\n').length;
  return [
    { kind, what: clip(redactSecrets(what), 200), file: clip(file, 300), line, quote: quote && redactSecrets(quote) },
  ];
}

function registryGains(before: Json = null, after: Json = null): Gain[] {
  const [earlier, now] = [before, after].map(
    (each) => valueAt(each, ['_npmUser', 'name']) ?? valueAt(each, ['_npmUser']),
  );
  const [had, has] = [before, after].map((each) => valueAt(each, ['dist', 'attestations']) !== undefined);
  const nameOf = (user: string): string => clip(user.split(' <')[0] ?? '', 100);
  // A move to publishing from CI changes the publisher too, and proves where the code came from.
  const isOther = typeof earlier === 'string' && typeof now === 'string' && nameOf(earlier) !== nameOf(now) && !has;
  return [
    ...(isOther ? [{ kind: 'publisher' as const, what: `${nameOf(now)}, after ${nameOf(earlier)}` }] : []),
    ...(had && !has
      ? [{ kind: 'provenance' as const, what: 'the pinned release says where it was built, and this one does not' }]
      : []),
  ];
}

/** What stands out in `after` that `before` did not have, most alarming first. Nothing is run. */
export function gainsOf(before: Contents, after: Contents): Gain[] {
  const [old, now] = [runnableFiles(before), runnableFiles(after)];
  const wasRunnable = new Set(old);
  const same = new Set(
    now.filter(
      (file) => wasRunnable.has(file) && after.files.get(file)?.equals(before.files.get(file) ?? Buffer.alloc(0)),
    ),
  );
  const isChanged = (file: string): boolean => !same.has(file);
  const had = traitsIn(before, old.filter(isChanged));
  const more = [...traitsIn(after, now.filter(isChanged))].filter(
    ([id, uses]) => !had.has(id) || (uses[0]?.counts && uses.length > (had.get(id)?.length ?? 0)),
  );
  const kept = traitsIn(before, more.length > 0 ? [...same] : []);
  const gained = more.filter(([id, uses]) => uses[0]?.counts ?? !kept.has(id)).map(([, uses]) => uses);
  const gains = [...groupBy(gained, ([use]) => use?.kind).values()].flatMap((alike) =>
    alike.slice(0, MOST_OF_A_KIND).flatMap((uses) => gainOf(uses, before, after)),
  );
  const shown = new Map(gains.map((gain) => [[gain.kind, gainEvidence(gain)].join(), gain]));
  return [...shown.values(), ...registryGains(before.metadata, after.metadata)].sort(
    (a, b) => GAIN_KINDS.indexOf(a.kind) - GAIN_KINDS.indexOf(b.kind),
  );
}
