// npm run bench -- [GROUP...] [CORPUS_FOLDER]: prints the table of docs/development/performance.md.
import { cpus } from 'node:os';
import { catalogueRows, liveRows, packageRows, pinRows, startRows } from './cli';
import { editorRows } from './editor';
import { guardRows } from './guard';
import type { Row } from './measure';
import { scalingRows } from './scaling';

const GROUPS: Record<string, (corpus?: string) => Row[] | Promise<Row[]>> = {
  start: startRows,
  live: liveRows,
  catalogue: catalogueRows,
  pin: pinRows,
  guard: guardRows,
  editor: editorRows,
  scaling: scalingRows,
  package: packageRows,
};

function line({ job, measured, floor, ratio, peakMb, target, holds }: Row) {
  const cells = [
    job,
    measured,
    floor,
    ratio && `${ratio.toFixed(1)} x`,
    peakMb && `${Math.round(peakMb)} MB`,
    target && `${target}${holds ? '' : ' **missed**'}`,
  ];
  return `| ${cells.map((cell) => cell ?? '').join(' | ')} |`;
}

async function main(args: string[]) {
  const named = args.filter((argument) => argument in GROUPS);
  const corpus = args.find((argument) => !(argument in GROUPS));
  console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log('| Job | Measured | Floor | Ratio | Peak memory | Target |\n|---|---|---|---|---|---|');
  for (const group of named.length > 0 ? named : Object.keys(GROUPS)) {
    for (const row of await GROUPS[group](corpus)) console.log(line(row));
  }
}

void main(process.argv.slice(2));
