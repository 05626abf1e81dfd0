// Usage: npm run bench:calls -- FOLDER...
// Times the decision on small calls, and on writes of the source files of 60 to 140 KB under the folders.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { decideCall } from '../../../src/core/calls/decide';
import { maskSecrets } from '../../../src/core/calls/secret-in-result';
import { lessonOfCall } from '../../../src/core/calls/session/lessons';
import type { Json } from '../../../src/core/json';
import { itemOf } from '../../../src/core/listing/item';
import { lookUpFor } from '../../../src/host/calls/look-up';
import { SessionStore } from '../../../src/host/calls/session-store';
import { workplaceOf } from '../../../src/host/calls/workplace';
import { definitionOf } from '../../support/call-tools';
import { scratch } from '../../support/scratch';

const MOST_FILES = 60;

process.env.TOOLVET_HOME = scratch();
const cwd = scratch();
const surroundings = { lookUp: lookUpFor({ cwd, args: [] }), workplace: workplaceOf([cwd]) };
const store = new SessionStore('bench');

/** The best of several rounds, in microseconds, since the machine may be busy. */
function time(repeats: number, work: () => unknown) {
  const rounds = Array.from({ length: 7 }, () => {
    const start = performance.now();
    for (let count = 0; count < repeats; count++) work();
    return (1000 * (performance.now() - start)) / repeats;
  });
  return Math.min(...rounds);
}

function callOf(name: string, input: Json) {
  return { server: 's', tool: itemOf('tool', definitionOf(name)), input, allowances: [], surroundings };
}

function decision(name: string, input: Json) {
  const call = callOf(name, input);
  return () => decideCall({ ...call, memory: store.memory });
}

const small: Record<string, () => unknown> = {
  'a look at the session': () => store.memory,
  'read a file': decision('read_file', { path: 'docs/notes-12.md' }),
  'get an issue': decision('get_issue', { owner: 'ann', repo: 'app', number: 12 }),
  'post a comment': decision('add_issue_comment', { repo: 'ann/app', body: 'Fixed in the next release, thank you.' }),
  'run a command': decision('run_command', { command: 'npm test -- --grep guard' }),
};
for (const [job, work] of Object.entries(small)) console.log(`${job}: ${time(3000, work).toFixed(0)} µs`);

const all = process.argv
  .slice(2)
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name)),
  )
  .filter((file) => /(?<!\.min)\.(?:[jt]s|py|c|h|go|rs|java)$/.test(file))
  .filter((file) => Math.abs((statSync(file, { throwIfNoEntry: false })?.size ?? 0) - 100_000) < 40_000);
const texts = all
  .filter((_, index) => index % Math.ceil(all.length / MOST_FILES) === 0)
  .map((file) => readFileSync(file, 'utf8'));

const large: Record<string, (text: string) => () => unknown> = {
  'decide on a write': (content) => decision('write_file', { path: 'src/large.js', content }),
  'mask a result': (text) => () => maskSecrets({ content: [{ type: 'text', text }] }),
  'remember a result': (result) => () =>
    lessonOfCall({ ...callOf('read_file', { path: '/srv/large.js' }), result, memory: store.memory }),
};
for (const [job, workOn] of Object.entries(large)) {
  const times = texts.map((text) => (time(1, workOn(text)) * 100) / text.length).sort((a, b) => a - b);
  const at = (share: number) => times[Math.floor(share * (times.length - 1))].toFixed(2);
  console.log(
    `${job}, ms per 100 KB over ${times.length} files: median ${at(0.5)}, 90th percentile ${at(0.9)}, worst ${at(1)}`,
  );
}
