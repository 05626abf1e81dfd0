import path from 'node:path';
import * as vscode from 'vscode';
import type { Gap, ServerState } from '../../core/audit/audit';
import { messageOf } from '../../core/errors';
import type { PolicyException } from '../../core/policy/exceptions';
import { DEFAULT_POLICY } from '../../core/policy/policy';
import { grantsFile } from '../../host/consent';
import { isInside } from '../../host/paths';
import { loadAcceptedPolicy, loadLockfile, LOCKFILE_NAME, POLICY_NAME, teamViewOf, type Team } from '../../host/team';
import { sourceOf, workspaceFolders } from '../model/configs';
import { Watchers } from '../model/watchers';
import type { Contribution, Workspace } from '../model/workspace';

/** One folder's policy and lockfile, as they count for this user. */
export interface FolderTeam extends Team {
  readonly policyPath: string;
  readonly unaccepted: readonly PolicyException[];
  /** What kept a file from being read, by its path. Such a file counts for nothing, and is a gap. */
  readonly faults: ReadonlyMap<string, unknown>;
}

function loadTeam(folder: string): FolderTeam {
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
  const lockfile = attempt(lockfilePath, () => loadLockfile(lockfilePath));
  return { folder, policyPath, lockfilePath, policy, unaccepted, lockfile, faults };
}

/** A message about a team file, with the file named as the surfaces name it. */
export function faultText(file: string, fault: unknown): string {
  return messageOf(fault).replace(`${file}: `, '').replace(file, path.basename(file));
}

/** Watches each folder's `toolvet.json` and `toolvet.lock`, and brings them into the audit. In Restricted Mode neither counts. */
export class TeamFiles implements Contribution {
  private loaded?: readonly FolderTeam[];
  private readonly watchers: Watchers;

  constructor(
    context: vscode.ExtensionContext,
    private readonly workspace: Workspace,
  ) {
    const reread = (): void => this.reread();
    this.watchers = new Watchers(reread);
    const onTrust = vscode.workspace.onDidGrantWorkspaceTrust(reread);
    context.subscriptions.push(this.watchers, onTrust, vscode.workspace.onDidChangeWorkspaceFolders(reread));
  }

  get teams(): readonly FolderTeam[] {
    if (this.loaded) return this.loaded;
    const folders = vscode.workspace.isTrusted ? workspaceFolders() : [];
    this.watchers.watch([
      ...folders.map(({ uri }) => new vscode.RelativePattern(uri, `{${POLICY_NAME},${LOCKFILE_NAME}}`)),
      // An exception can be accepted in another window, or in a terminal.
      new vscode.RelativePattern(path.dirname(grantsFile()), path.basename(grantsFile())),
    ]);
    return (this.loaded = folders.map(({ uri }) => loadTeam(uri.fsPath)));
  }

  reread(): void {
    this.loaded = undefined;
    this.workspace.refreshSoon();
  }

  /** That of the innermost folder that holds the server's config, or else of the first. */
  teamOf({ entry }: ServerState): FolderTeam | undefined {
    const holders = this.teams.filter(({ folder }) => entry && isInside(folder, entry.file.path));
    return holders.sort((a, b) => b.folder.length - a.folder.length)[0] ?? this.teams[0];
  }

  amend(server: ServerState): ServerState {
    const team = this.teamOf(server);
    if (!team) return server;
    const { name, entry, source } = server;
    const member = {
      name,
      origin: entry?.file.path ?? source,
      isUserLevel: entry?.file.level === 'user',
      mustBePinned: entry?.file.level === 'project' && isInside(team.folder, entry.file.path),
    };
    return { ...server, team: teamViewOf(entry ? team : { ...team, lockfile: undefined }, member) };
  }

  gaps(): Gap[] {
    const faults = this.teams.flatMap((team) => [...team.faults]);
    return faults.map(([file, fault]) => ({
      kind: 'file',
      server: null,
      source: sourceOf(file),
      reason: faultText(file, fault),
    }));
  }
}
