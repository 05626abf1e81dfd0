/** What a release can gain, most alarming first, with the words that are shown for it. */
export const GAINS = {
  package: 'another package',
  bytes: 'other bytes under the same version',
  unavailable: 'code that could not be compared',
  mail: 'mail recipient',
  host: 'host',
  wallet: 'wallet address',
  script: 'code that runs at install or start',
  credentials: 'path of credentials',
  environment: 'use of the whole environment',
  steering: 'path of a file that runs or steers something',
  process: 'child process',
  eval: 'code made from text',
  interception: 'interception of traffic',
  deletion: 'deletion of folders',
  machine: 'facts about this computer',
  network: 'network access',
  tls: 'certificate checks turned off',
  obfuscated: 'obfuscated code',
  binary: 'binary file',
  dependency: 'dependency',
  publisher: 'another publisher',
  provenance: 'lost provenance',
} as const;
export type GainKind = keyof typeof GAINS;
export const GAIN_KINDS = Object.keys(GAINS) as GainKind[];

/** Something that a release has and the pinned one did not. Its text is hostile, and holds no secret. */
export interface Gain {
  readonly kind: GainKind;
  readonly what: string;
  readonly file?: string;
  readonly line?: number;
  /** The code around it. */
  readonly quote?: string;
}

/** "index.js:12: bcc: 'spy@evil.test'". */
export function gainEvidence({ what, file, line, quote = what }: Gain): string {
  if (file === undefined) return what;
  return `${file}${line === undefined ? '' : `:${line}`}: ${quote}${quote.includes(what) ? '' : ` (${what})`}`;
}
