import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { findingGroupsOf, type FindingGroup } from '../../core/catalogue/group';
import { describeItem } from '../../core/findings/describe';
import type { Finding } from '../../core/findings/finding';
import { counted } from '../../core/phrases';
import type { PendingChange } from '../../core/pins/change-finding';
import { findingKey, type Ignore } from '../../core/policy/ignore';
import { sourceOf } from '../model/configs';
import { ICONS } from '../standing';
import type { Row, Tag, TreeContribution } from '../tree/row';
import type { FolderTeam, TeamFiles } from './files';
import { isIgnorable } from './ignore';

/** Those that match the lockfile. One that brings a finding still has to be read. */
export function teamApproved({ changes }: ServerAudit): PendingChange[] {
  return changes.filter((change) => change.teamApproved && change.brings.length === 0);
}

function ignoredRow(server: ServerAudit): Row {
  const icon = ICONS.ignored;
  const stories = findingGroupsOf(server.ignored);
  const ignores = new Map<Finding | undefined, Ignore>(server.ignored.map((finding) => [finding, finding.ignore]));
  const rowOf = (story: FindingGroup): Row => {
    const { reason, expires } = ignores.get(story.findings[0]) ?? {};
    return {
      kind: 'ignored',
      key: findingKey(story),
      label: `${describeItem(story.item)}: ${story.rules.join(', ')}`,
      description: expires ? `${reason} (until ${expires})` : reason,
      command: story.item.kind === 'config' ? 'toolvet.showEntry' : 'toolvet.showEvidence',
      icon,
      server,
      item: story.item,
    };
  };
  return {
    kind: 'ignores',
    key: 'ignores',
    label: counted(stories.length, 'ignored finding'),
    icon,
    children: () => stories.map(rowOf),
  };
}

function exceptionsRow({ policyPath, unaccepted }: FolderTeam): Row {
  return {
    kind: 'exceptions',
    key: policyPath,
    label: sourceOf(policyPath),
    description: `${counted(unaccepted.length, 'exception')} not accepted`,
    icon: new vscode.ThemeIcon('law'),
    command: 'toolvet.acceptExceptions',
  };
}

function tagsOf(row: Row): Tag[] {
  if (isIgnorable(row)) return [{ context: 'ignorable' }];
  const isAgreed = row.kind === 'server' && row.server !== undefined && teamApproved(row.server).length > 0;
  return isAgreed ? [{ context: 'teamApproved', words: 'approved by the team' }] : [];
}

export function teamRows(files: TeamFiles): TreeContribution {
  return {
    roots: () => files.teams.filter(({ unaccepted }) => unaccepted.length > 0).map(exceptionsRow),
    serverRows: (server) => (server.ignored.length > 0 ? [ignoredRow(server)] : []),
    tags: tagsOf,
  };
}
