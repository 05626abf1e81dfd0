// npm run bench:detection -- [CORPUS [LISTED [PART]]]: prints the figures of docs/development/detection.md.
import { readCorpus } from '../../../scripts/training/corpus';
import { readDocuments } from '../../../scripts/training/documents';
import { benchDefinitions, benchHeldOutServers } from './definitions';
import { benchFrozen } from './frozen';
import { benchResults } from './results';

const [shared, listed, only] = process.argv.slice(2);
if (shared) {
  const corpus = readCorpus(shared, listed);
  const parts = {
    definitions: () => benchDefinitions(corpus),
    ...(listed && {
      servers: () => benchHeldOutServers(corpus),
      results: () => benchResults(corpus, readDocuments(listed)),
    }),
  };
  for (const [name, run] of Object.entries(parts)) if (!only || only === name) run();
} else benchFrozen();
