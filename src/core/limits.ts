const MIB = 1024 * 1024;

export const LIMITS = {
  /** One config file, or one server's whole listing. */
  documentBytes: 32 * MIB,
  itemsPerServer: 20_000,
  pages: 1_000,
  nesting: 128,
  /** JSON values in one file, listing or guarded message. Each takes up to 300 bytes of memory, and may take 2 of text. */
  values: 1_000_000,
  guardedMessageBytes: 64 * MIB,
  /** Keys and strings in the arguments of one call. No model can write as many. */
  callStrings: 100_000,
  listingSeconds: 30,
  /** One release of a package, unpacked. */
  releaseBytes: 128 * MIB,
  releaseFiles: 50_000,
} as const;

/** What a user is told past each limit. */
export const OVER_LIMIT = {
  documentBytes: `larger than the limit of ${LIMITS.documentBytes / MIB} MiB`,
  itemsPerServer: 'more than the limit of 20,000 items',
  pages: 'more than the limit of 1,000 pages',
  nesting: `nested deeper than the limit of ${LIMITS.nesting} levels`,
  values: 'made of more than the limit of 1,000,000 values',
  guardedMessageBytes: `larger than the limit of ${LIMITS.guardedMessageBytes / MIB} MiB`,
  callStrings: 'more than the limit of 100,000 keys and strings',
  releaseBytes: `larger than the limit of ${LIMITS.releaseBytes / MIB} MiB`,
  releaseFiles: 'more than the limit of 50,000 files',
} as const;
