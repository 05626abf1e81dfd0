import type { Audit } from '../../../core/audit/audit';
import { parseJsonc } from '../../../core/config/jsonc';
import { plainText } from '../../../core/encode/plain';
import { UserError } from '../../../core/errors';
import { counted } from '../../../core/phrases';
import { indexOfIgnore } from '../../../core/policy/add-ignores';
import type { Ignore } from '../../../core/policy/ignore';
import { PolicyFile } from '../../../core/policy/policy';
import { PolicyError } from '../../../core/policy/read';
import { unusedIgnoreSentence } from '../../../core/report/facts';
import { readText } from '../../../host/files';
import type { Location, ProblemView } from '../../protocol';
import { regionIn, TOP } from '../pages';
import { faultText, type FolderTeam } from '../workspace/teams';

/** A file that cannot be read has its fault at the top. */
function textOf(file: string): string {
  try {
    return readText(file);
  } catch {
    return '';
  }
}

/** Where an ignore stands in its team's policy. */
export function locationOfIgnore({ policyPath }: FolderTeam, ignore: Ignore): Location {
  const source = { text: textOf(policyPath) };
  const { root, locate } = parseJsonc(source.text);
  return {
    document: policyPath,
    region: regionIn(source, locate(['ignores', indexOfIgnore(root, ignore)], { inKey: true })),
  };
}

function faultProblem(document: string, fault: unknown, isPolicy: boolean): ProblemView {
  const source = { text: isPolicy ? textOf(document) : '{}' };
  const { error, locate } = parseJsonc(source.text);
  const cause =
    fault instanceof UserError && fault.cause instanceof PolicyError
      ? locate(fault.cause.path, { inKey: true })
      : undefined;
  const span = error?.span ?? cause;
  return {
    document,
    region: span ? regionIn(source, span) : TOP,
    message: plainText(faultText(document, fault)),
    severity: 'medium',
  };
}

/** For the team's own two files: what is damaged, what waits for acceptance, and which ignores do nothing. */
export function teamProblems(team: FolderTeam, audit: Audit, organisation: readonly PolicyFile[]): ProblemView[] {
  const { policyPath, policy, unaccepted, faults } = team;
  const waiting = `Toolvet does not apply ${counted(unaccepted.length, 'exception')} here until you run "Toolvet: Accept Team Exceptions".`;
  return [
    ...[...faults].map(([file, fault]) => faultProblem(file, fault, file === policyPath)),
    ...(unaccepted.length > 0
      ? [{ document: policyPath, region: TOP, message: waiting, severity: 'low' as const }]
      : []),
    ...audit.unusedIgnores
      .filter(
        ({ ignore }) =>
          policy.ignores.includes(ignore) && !organisation.some(({ ignores }) => ignores.includes(ignore)),
      )
      .map((unused) => ({
        ...locationOfIgnore(team, unused.ignore),
        message: plainText(unusedIgnoreSentence(unused)),
        severity: 'low' as const,
        isUnnecessary: true,
      })),
  ];
}
