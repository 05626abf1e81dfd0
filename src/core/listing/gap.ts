import { messageOf, UserError } from '../errors';

/** Why something was not checked. Each kind has its own way forward, which the editor offers on a click. */
export const GAP_KINDS = [
  'consent', // The user has not agreed to start it.
  'cancelled',
  'timeout',
  'sign-in', // It wants OAuth, or refused its credentials.
  'input', // An `${input:id}` has no answer.
  'entry', // The entry names a command, a variable or a file that is not there, or may not be used.
  'server', // It crashed, or answered wrongly.
  'registry', // Its package's registry cannot be reached, or has no release to check.
  'limit',
  'file', // A config, a saved listing or a store cannot be read.
  'outdated', // The listing worked, but no longer tells what the server offers.
] as const;
export type GapKind = (typeof GAP_KINDS)[number];

export interface ListingGap {
  readonly kind: GapKind;
  /** Hostile: it may quote the server. */
  readonly reason: string;
}

export class GapError extends UserError {
  constructor(
    readonly kind: GapKind,
    message: string,
  ) {
    super(message);
  }
}

export function gapOf(error: unknown, otherwise: GapKind): ListingGap {
  return { kind: error instanceof GapError ? error.kind : otherwise, reason: messageOf(error) };
}

/** The reasons of the other kinds end in advice of their own. */
const ADVICE: Readonly<Partial<Record<GapKind, string>>> = {
  server: 'Check that the server works when you start or open it yourself, correct its entry, and try again.',
  registry: 'Check that your package manager reaches its registry, and try again.',
  file: 'Correct or replace the file, and try again.',
  limit: 'Have the server or the file hold less, or do not rely on it: what lies past the limit is not checked.',
};

export function gapAdvice({ kind }: ListingGap): string | undefined {
  return ADVICE[kind];
}
