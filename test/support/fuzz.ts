/** Short and fixed by default; `npm run fuzz` sets both. */
export const fuzzOptions = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 200),
};
