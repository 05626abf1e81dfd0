import { isJsonObject, valueAt, type Json } from '../../core/json';
import type { Gain } from '../../core/listing/gain';
import { RELEASE } from '../../core/listing/release';
import type { Contents } from '../../core/releases/gains';
import { INSTALL_SCRIPTS } from '../../core/releases/manifest-traits';

/** The dependencies of known attacks were hours or weeks old. */
const LEAST = { ageMs: 180 * 24 * 60 * 60 * 1000, releases: 3 };
const MOST_LOOKUPS = 10;

function timesIn(metadata: Json): Map<string, number> {
  const times = valueAt(metadata, ['time']);
  const entries = Object.entries(isJsonObject(times) ? times : {}).filter(([version]) => /^\d/.test(version));
  return new Map(entries.map(([version, time]) => [version, typeof time === 'string' ? Date.parse(time) : NaN]));
}

function isEstablished(metadata: Json, at: number): boolean {
  const old = [...timesIn(metadata).values()].filter((time) => time <= at - LEAST.ageMs);
  return (
    old.length >= LEAST.releases && INSTALL_SCRIPTS.every((name) => valueAt(metadata, ['scripts', name]) === undefined)
  );
}

/** The gains, less each new dependency that was long established when the release came out. `view` asks the registry. */
export async function withoutEstablished(
  gains: readonly Gain[],
  { metadata = null }: Contents,
  view: (name: string) => Promise<Json>,
): Promise<Gain[]> {
  const version = valueAt(metadata, ['version']);
  const at = typeof version === 'string' ? timesIn(metadata).get(version) : undefined;
  const added = gains.filter(
    ({ kind, what }) =>
      kind === 'dependency' && RELEASE.shape.name.safeParse(what).success && !/\.(?:tgz|tar|gz)$/i.test(what),
  );
  const passed = new Set<Gain>();
  for (const gain of at === undefined ? [] : added.slice(0, MOST_LOOKUPS))
    if (isEstablished(await view(gain.what).catch(() => null), at ?? 0)) passed.add(gain);
  return gains.filter((gain) => !passed.has(gain));
}
