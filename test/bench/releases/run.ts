import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gainsOf, type Contents } from '../../../src/core/releases/gains';
import { gainEvidence } from '../../../src/core/listing/gain';
import { readTarball } from '../../../src/host/releases/archive';
import { withoutEstablished } from '../../../src/host/releases/established';
import { CACHE } from '../../support/install';
import { collect, viewer, type Download, type Part } from './collect';
import { plant, type Planted } from './plant';

const [part = 'heldOut', folder = path.join(CACHE, 'releases')] = process.argv.slice(2);

const contentsOf = async ({ tarball, manifest }: Download): Promise<Contents> => ({
  files: await readTarball(tarball),
  metadata: manifest,
});

const share = (some: number, all: number) => `${some} of ${all} (${((100 * some) / all).toFixed(1)}%)`;

async function main() {
  const pairs = collect(part as Part, folder);
  const quiet: Download[][] = [];
  let high = 0;
  for (const pair of pairs) {
    const [before, after] = await Promise.all(pair.map(contentsOf));
    const all = gainsOf(before, after);
    const gains = await withoutEstablished(all, after, viewer(folder));
    if (all.length === 0) quiet.push(pair);
    high += Math.min(gains.length, 1);
    if (gains.length > 0)
      console.log(
        `high ${pair[1].name} ${pair[0].version} -> ${pair[1].version}: ${[...new Set(gains.map(({ kind }) => kind))]}`,
      );
    for (const gain of gains.slice(0, 6))
      console.log(`    ${gain.kind} ${JSON.stringify(gainEvidence(gain).slice(0, 200))}`);
  }
  console.log(`Real releases rated high: ${share(high, pairs.length)}`);
  if (part !== 'heldOut') return;

  // Only in releases that are low by themselves, so that each catch is of the planted change.
  // The names of planted dependencies are made up, so the registry is not asked about them.
  const lines = readFileSync(path.join(__dirname, 'planted.jsonl'), 'utf8').trim().split('\n');
  let caught = 0;
  for (const [at, line] of lines.entries()) {
    const change: Planted = JSON.parse(line);
    const pair = quiet[Math.floor((at * quiet.length) / lines.length)];
    const [before, after] = await Promise.all(pair.map(contentsOf));
    if (gainsOf(before, plant(after, change)).length > 0) caught++;
    else console.log(`missed ${change.id} (${change.kind}) in ${pair[1].name} ${pair[1].version}`);
  }
  console.log(`Planted changes caught: ${share(caught, lines.length)}`);
}

void main();
