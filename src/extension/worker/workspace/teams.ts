import path from 'node:path';
import type { ServerState } from '../../../core/audit/audit';
import { messageOf } from '../../../core/errors';
import type { PolicyException } from '../../../core/policy/exceptions';
import { DEFAULT_POLICY } from '../../../core/policy/policy';
import { grantsFile } from '../../../host/consent';
import { stampOf } from '../../../host/files';
import { isInside } from '../../../host/paths';
import { loadAcceptedPolicy, LOCKFILE_NAME, lockfileAt, POLICY_NAME, type Team } from '../../../host/team';
import type { WindowState } from '../../protocol';

/** One folder's policy and lockfile, as they count for this user. */
export interface FolderTeam extends Team {
  readonly policyPath: string;
  readonly unaccepted: readonly PolicyException[];
  /** What kept a file from being read, by its path. Such a file counts for nothing, and is a gap. */
  readonly faults: ReadonlyMap<string, unknown>;
}

function loadFolderTeam(folder: string): FolderTeam {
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
  const { policy = DEFAULT_POLICY, unaccepted = [] } = attempt(policyPath, () => loadAcceptedPolicy(folder)) ?? {};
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

/** Each folder's `toolvet.json` and `toolvet.lock`. In Restricted Mode neither counts. */
export class Teams {
  all: readonly FolderTeam[] = [];
  private stamp = '';

  get files(): string[] {
    return this.all.flatMap(({ policyPath, lockfilePath }) => [policyPath, lockfilePath]);
  }

  read({ folders, isTrusted }: WindowState): void {
    const roots = isTrusted ? folders.map((folder) => folder.path) : [];
    // An exception can be accepted in another window, or in a terminal.
    const files = [
      grantsFile(),
      ...roots.flatMap((root) => [POLICY_NAME, LOCKFILE_NAME].map((name) => path.join(root, name))),
    ];
    const stamp = files.map((file) => file + stampOf(file)).join();
    if (stamp !== this.stamp) [this.all, this.stamp] = [roots.map(loadFolderTeam), stamp];
  }

  /** That of the innermost folder that holds the server's config, or else of the first. */
  of({ entry }: ServerState): FolderTeam | undefined {
    const holders = this.all.filter(({ folder }) => entry && isInside(folder, entry.file.path));
    return holders.sort((a, b) => b.folder.length - a.folder.length)[0] ?? this.all[0];
  }
}
