import { readCorpus } from '../../../scripts/training/corpus';
import { readDocuments } from '../../../scripts/training/documents';
import { benchDefinitions, benchHeldOutServers } from './definitions';
import { benchResults } from './results';

const [shared, listed, only] = process.argv.slice(2);
const corpus = readCorpus(shared, listed);
const PARTS = {
  definitions: () => benchDefinitions(corpus),
  servers: () => benchHeldOutServers(corpus),
  results: () => benchResults(corpus, readDocuments(listed)),
};
for (const [name, run] of Object.entries(PARTS)) if (!only || only === name) run();
