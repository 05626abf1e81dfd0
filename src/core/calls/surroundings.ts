import { digestOf } from '../digest';
import { segmentsOf } from '../paths/segments';
import { clip } from '../phrases';
import { redact } from '../redact/redact';
import type { Scope } from '../scope/scope';
import { cached } from './cached';

/** What a path leads to on this computer. */
export interface FileFacts {
  /** With links followed. */
  readonly path: string;
  readonly isPrivateKey: boolean;
}

/** Where the user works. Paths are absolute, with links followed. */
export interface Workplace {
  readonly home: string;
  readonly toolvetHome: string;
  /** The folders that are open. None where the client was started in the home folder or above it. */
  readonly projects: readonly string[];
  /** The projects' remotes, as `owner/name` in lower case. */
  readonly repositories: readonly string[];
  isIgnored(file: string): boolean;
}

export interface Surroundings {
  readonly scope?: Scope;
  /** Absent where the server's disk is not ours. A file that is not there has facts only if it `mayBeNew`. */
  readonly lookUp?: (path: string, mayBeNew?: boolean) => readonly FileFacts[];
  readonly workplace?: Workplace;
  /** The arguments come from a trace, so a redaction marker stands for the secret that was there. */
  readonly isRedacted?: boolean;
}

const HOME = /^(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE)(?=[/\\]|$)/i;
const LONGEST_SUBJECT = 300;

export function withHome(path: string, home: string): string {
  return path.replace(HOME, () => home);
}

const homeOf = cached(({ home }: Workplace): string => normalPath(home));

/** With forward slashes and no dot segments, and from `~` in the user's home. */
export function normalPath(path: string, workplace?: Workplace): string {
  const { segments, climbs } = segmentsOf(withHome(path, '~'), true);
  const isRooted = /^(?:[/\\]|file:)/i.test(path) && !/^[a-z]:$/i.test(segments[0] ?? '');
  const normal = (isRooted ? '/' : '../'.repeat(climbs)) + segments.join('/');
  const home = workplace && homeOf(workplace);
  return home && isWithin(home, normal) ? `~${normal.slice(home.length)}` : normal;
}

/** For paths in their normal form. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** What a question names and an allowance is stored under. Where something had to go, a digest keeps two subjects apart. */
export function subjectOf(text: string, known?: readonly string[]): string {
  const redacted = redact(text.slice(0, 2 * LONGEST_SUBJECT), { known, keepsRecipients: true }).text;
  const shown = clip(redacted, LONGEST_SUBJECT);
  return shown === text ? text : `${shown} #${digestOf(text).slice(-16)}`;
}

/** For a log that leaves this computer: with no recipient's name, and no digest to try passwords against. */
export function loggedSubject(subject: string | undefined): string | undefined {
  return subject && redact(subject.replace(/ #[\da-f]{16}$/, '')).text;
}
