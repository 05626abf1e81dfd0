import { homedir } from 'node:os';
import path from 'node:path';
import type { ServerState } from '../../../core/audit/audit';
import { messageOf } from '../../../core/errors';
import { combined } from '../../../core/policy/combine';
import type { PolicyException } from '../../../core/policy/exceptions';
import { DEFAULT_POLICY, type PolicyFile } from '../../../core/policy/policy';
import { LOCKFILE_NAME } from '../../../core/trust/lockfile';
import { grantsFile } from '../../../host/consent';
import { stampOf } from '../../../host/files';
import { homePath } from '../../../host/home';
import { isInside } from '../../../host/paths';
import { loadOrganisation, organisationFiles } from '../../../host/policy-files';
import { loadAcceptedPolicy, lockfileAt, POLICY_NAME, type Team } from '../../../host/team';
import type { WindowState } from '../../protocol';

/** One folder's policy and lockfile, as they count for this user. */
export interface FolderTeam extends Team {
  readonly policyPath: string;
  readonly unaccepted: readonly PolicyException[];
  /** What kept a file from being read, by its path. Such a file counts for nothing, and is a gap. */
  readonly faults: ReadonlyMap<string, unknown>;
}

function loadFolderTeam(folder: string, organisation: readonly PolicyFile[]): FolderTeam {
  const [policyPath, lockfilePath] = [path.join(folder, POLICY_NAME), path.join(folder, LOCKFILE_NAME)];
  const faults = new Map<string, unknown>();
  const attempt = <Value>(file: string, load: () => Value): Value | undefined => {
    try {
      return load();
    } catch (error) {
      faults.set(file, error);
      return undefined;
    }
  };
  const { policy = combined(organisation, DEFAULT_POLICY), unaccepted = [] } =
    attempt(policyPath, () => loadAcceptedPolicy(folder, organisation)) ?? {};
  return {
    folder,
    policyPath,
    lockfilePath,
    policy,
    unaccepted,
    faults,
    ...attempt(lockfilePath, () => lockfileAt(lockfilePath)),
  };
}

/** A message about a team file, with the file named as the surfaces name it. */
export function faultText(file: string, fault: unknown): string {
  return messageOf(fault).replace(`${file}: `, '').replace(file, path.basename(file));
}

function rootsOf({ folders, isTrusted }: WindowState): string[] {
  return isTrusted ? folders.map((folder) => folder.path) : [];
}

function stampFor(roots: readonly string[]): string {
  // An exception can be accepted in another window, or in a terminal.
  const files = [
    grantsFile(),
    ...organisationFiles(),
    ...roots.flatMap((root) => [POLICY_NAME, LOCKFILE_NAME].map((name) => path.join(root, name))),
  ];
  return files.map((file) => file + stampOf(file)).join();
}

/** Each folder's `toolvet.json` and `toolvet.lock`. In Restricted Mode neither counts, and only the organisation's policy does. */
export class Teams {
  all: readonly FolderTeam[] = [];
  organisation: readonly PolicyFile[] = [];
  /** Why the organisation's policy cannot be read. No server may run then. */
  organisationFault?: unknown;
  private stamp = '';

  get files(): string[] {
    return [...organisationFiles(), ...this.all.flatMap(({ policyPath, lockfilePath }) => [policyPath, lockfilePath])];
  }

  /** For a window with no folder that is trusted. */
  get organisationAlone(): Team | undefined {
    const policy = combined(this.organisation, DEFAULT_POLICY);
    return this.organisation.length > 0
      ? { policy, folder: homedir(), lockfilePath: homePath(LOCKFILE_NAME) }
      : undefined;
  }

  /** A watcher tells of a change only after a while, and misses some. */
  isOutdated(window: WindowState): boolean {
    return stampFor(rootsOf(window)) !== this.stamp;
  }

  read(window: WindowState): void {
    const roots = rootsOf(window);
    const stamp = stampFor(roots);
    if (stamp === this.stamp) return;
    try {
      [this.organisation, this.organisationFault] = [loadOrganisation(), undefined];
    } catch (error) {
      this.organisationFault = error;
    }
    [this.all, this.stamp] = [roots.map((root) => loadFolderTeam(root, this.organisation)), stamp];
  }

  /** That of the innermost folder that holds the server's config, or else of the first. */
  of({ entry }: ServerState): FolderTeam | undefined {
    const holders = this.all.filter(({ folder }) => entry && isInside(folder, entry.file.path));
    return holders.sort((a, b) => b.folder.length - a.folder.length)[0] ?? this.all[0];
  }
}
