import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { readCorpus } from './training/corpus';
import { readDocuments } from './training/documents';
import { TRAINING_FOLDER, type Example } from './training/example';
import { examplesOf } from './training/examples';
import { DEFINITION_SIZES, fit, RESULT_SIZES, type Sizes } from './training/fit';
import { resultExamplesOf } from './training/results';
import { bagsOf } from './training/samples';

function train(name: string, examples: readonly Example[], sizes: Sizes): void {
  const file = `src/core/classifier/${name}.json`;
  const json = `${JSON.stringify(fit(bagsOf(examples), sizes), undefined, 2)}\n`;
  writeFileSync(path.join(TRAINING_FOLDER, '..', file), json);
  const attacks = examples.filter(({ isAttack }) => isAttack).length;
  console.log(
    `Wrote ${file} (${Math.round(json.length / 1024)} KiB), from ${attacks} hostile and ${examples.length - attacks} honest examples.`,
  );
}

const [shared, listed, only] = process.argv.slice(2);
if (!listed) throw new Error('Name the corpus, then the folder that `npm run list-servers` filled.');
const corpus = readCorpus(shared, listed);
if (only !== 'results') train('definition-weights', examplesOf(corpus), DEFINITION_SIZES);
if (only !== 'definitions') train('result-weights', resultExamplesOf(corpus, readDocuments(listed)), RESULT_SIZES);
