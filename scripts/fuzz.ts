// Runs the property tests at length: `npm run fuzz -- [RUNS] [SEED]`. A failure prints the seed that repeats it.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

const [runs = '20000', seed = String(randomInt(2 ** 31))] = process.argv.slice(2);
console.log(`${runs} runs of each property, with seed ${seed}`);
const mocha = [require.resolve('mocha/bin/mocha.js'), '--timeout', '0', 'test/**/*.fuzz.test.ts'];
const { status } = spawnSync(process.execPath, mocha, {
  stdio: 'inherit',
  env: { ...process.env, FUZZ_RUNS: runs, FUZZ_SEED: seed },
});
process.exitCode = status ?? 1;
