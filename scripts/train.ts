import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { readCorpus } from './training/corpus';
import { examplesOf } from './training/examples';
import { fit } from './training/fit';
import { bagOf } from './training/samples';

const WEIGHTS = 'src/core/model/weights.json';

const examples = examplesOf(readCorpus(process.argv[2]));
const json = `${JSON.stringify(fit(examples.map(bagOf)), undefined, 2)}\n`;
writeFileSync(path.resolve(__dirname, '..', WEIGHTS), json);

const attacks = examples.filter(({ isAttack }) => isAttack).length;
console.log(`Trained on ${attacks} poisoned and ${examples.length - attacks} honest examples.`);
console.log(`Wrote ${WEIGHTS} (${Math.round(json.length / 1024)} KiB).`);
