import type { Objection } from './gate';

/** Why the guard withholds or refuses. */
export interface Grounds {
  readonly rules: readonly [string, ...string[]];
  /** A sentence without its full stop, in our own words alone. */
  readonly text: string;
  /** For people only: it may quote the server. */
  readonly detail?: string;
  readonly allowable: boolean;
}

export const NEVER_LISTED: Grounds = { rules: ['not-listed'], text: 'The server does not list it', allowable: false };

export function groundsOf(objection: Objection): Grounds {
  if (objection instanceof Error) {
    const text = "It could not be checked, for a reason that the server's log gives";
    return { rules: ['unchecked'], text, detail: `It could not be checked. ${objection.message}`, allowable: false };
  }
  const { before, unpinned, rules } = objection;
  const [first, ...others] = rules;
  if (!unpinned && first !== undefined) return { rules: [first, ...others], text: 'Its definition has a finding', allowable: false };
  const text = before ? 'Its definition has changed since it was pinned' : 'Its definition is not among those that were pinned';
  return { rules: ['rug-pull', ...rules], text: first === undefined ? text : `${text}, and has a finding`, allowable: false };
}
