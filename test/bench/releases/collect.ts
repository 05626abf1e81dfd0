import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import semver from 'semver';
import type { Json } from '../../../src/core/json';
import packages from './packages.json';

export type Part = keyof typeof packages;
const PAIRS_EACH: Record<Part, number> = { tuning: 7, heldOut: 10 };

export interface Download {
  name: string;
  version: string;
  tarball: string;
  manifest: Json;
}

const npm = (...args: string[]) =>
  JSON.parse(
    execFileSync('npm', [...args, '--json', '--ignore-scripts', '--loglevel=error'], { maxBuffer: 2 ** 28 }).toString(),
  );

/** What the registry says of a dependency that a real release took up. */
export function viewer(folder: string) {
  return async (name: string): Promise<Json> => {
    const file = path.join(folder, `${name.replace('/', '+')}.json`);
    if (!existsSync(file)) writeFileSync(file, JSON.stringify(npm('view', name)));
    return JSON.parse(readFileSync(file, 'utf8'));
  };
}

/** A mirror may lack releases, so neighbours in its list count only if the number is the very next one. */
function consecutivePairs(versions: string[]) {
  const stable = semver.sort(versions.filter((each) => !semver.prerelease(each)));
  return stable
    .slice(1)
    .map((version, at) => [stable[at], version])
    .filter(([from, to]) => (['patch', 'minor', 'major'] as const).some((step) => semver.inc(from, step) === to));
}

/** The last consecutive releases of each package, in pairs. What is in `folder` already is not fetched again. */
export function collect(part: Part, folder: string): Download[][] {
  return packages[part].flatMap((name) => {
    const own = path.join(folder, name.replace('/', '+'));
    const list = path.join(own, 'pairs.json');
    if (!existsSync(list)) {
      mkdirSync(own, { recursive: true });
      const pairs = consecutivePairs([npm('view', name, 'versions')].flat()).slice(-PAIRS_EACH[part]);
      const versions = [...new Set(pairs.flat())];
      const specs = versions.map((version) => `${name}@${version}`);
      const packed = pairs.length > 0 ? npm('pack', ...specs, '--pack-destination', own) : [];
      const manifests = pairs.length > 0 ? npm('view', `${name}@${versions.join('||')}`) : [];
      const downloadOf = (version: string) => ({
        name,
        version,
        tarball: packed[versions.indexOf(version)].filename,
        manifest: manifests.find((manifest: { version: string }) => manifest.version === version),
      });
      writeFileSync(list, JSON.stringify(pairs.map((pair) => pair.map(downloadOf))));
    }
    const pairs: Download[][] = JSON.parse(readFileSync(list, 'utf8'));
    return pairs.map((pair) => pair.map((release) => ({ ...release, tarball: path.join(own, release.tarball) })));
  });
}
