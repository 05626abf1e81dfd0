import type { Digest } from '../digest';

/** A person lets one rule pass for one tool. */
export interface Allowance {
  readonly rule: string;
  readonly tool: string;
  /** The one file or destination that it is for. Without this and `digest`, it is for any. */
  readonly subject?: string;
  /** It is for this one definition, which a finding would hold back. */
  readonly digest?: Digest;
  /** The next call uses it up. */
  readonly once?: true;
}

/** The allowance that lets `asked` pass, if any. One that lasts is taken before one that would be used up. */
export function allowanceFor(allowances: readonly Allowance[], asked: Allowance): Allowance | undefined {
  const fitting = allowances.filter(
    ({ rule, tool, subject = asked.subject, digest }) =>
      rule === asked.rule && tool === asked.tool && subject === asked.subject && digest === asked.digest,
  );
  return fitting.find(({ once }) => !once) ?? fitting[0];
}

export function allowanceKey({ rule, tool, subject, digest, once }: Allowance): string {
  return JSON.stringify([rule, tool, subject, digest, once]);
}

/** "once for ~/.netrc", "any path". Hostile text. */
export function reachOfAllowance({ subject, digest, once }: Allowance): string {
  if (digest !== undefined) return 'one definition';
  return [once && 'once', subject ?? 'any path'].filter(Boolean).join(' for ');
}
