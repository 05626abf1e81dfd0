import * as vscode from 'vscode';
import type { Audit } from '../../core/audit/audit';
import { parseJsonc } from '../../core/config/jsonc';
import { plainText } from '../../core/encode/plain';
import { UserError } from '../../core/errors';
import { isJsonArray, valueAt, type JsonPath } from '../../core/json';
import { counted } from '../../core/phrases';
import { PolicyError } from '../../core/policy/read';
import { unusedIgnoreSentence } from '../../core/report/facts';
import { readText } from '../../host/files';
import { diagnosticAt } from '../problems/diagnostics';
import { rangeIn } from '../ranges';
import { faultText, type FolderTeam } from './files';

const { Warning, Information } = vscode.DiagnosticSeverity;
const TOP = new vscode.Range(0, 0, 0, 1);

/** A file that cannot be read has its fault at the top. */
function textOf(file: string): string {
  try {
    return readText(file);
  } catch {
    return '';
  }
}

function policyDiagnostics({ policyPath, policy, unaccepted, faults }: FolderTeam, audit: Audit): vscode.Diagnostic[] {
  const fault = faults.get(policyPath);
  const unused = audit.unusedIgnores.filter(({ ignore }) => policy.ignores.includes(ignore));
  if (fault === undefined && unused.length + unaccepted.length === 0) return [];
  const source = { text: textOf(policyPath) };
  const { root, error, locate } = parseJsonc(source.text);
  const rangeAt = (path: JsonPath): vscode.Range => rangeIn(source, locate(path, { inKey: true }));
  if (fault !== undefined) {
    const cause = fault instanceof UserError && fault.cause instanceof PolicyError ? rangeAt(fault.cause.path) : TOP;
    return [
      diagnosticAt(error ? rangeIn(source, error.span) : cause, plainText(faultText(policyPath, fault)), Warning),
    ];
  }

  const written = valueAt(root, ['ignores']);
  const stale = unused.map((found) => {
    const fields = Object.entries(found.ignore).filter(([, value]) => value !== undefined);
    const index = isJsonArray(written)
      ? written.findIndex((ignore) => fields.every(([key, value]) => valueAt(ignore, [key]) === value))
      : 0;
    const diagnostic = diagnosticAt(rangeAt(['ignores', index]), plainText(unusedIgnoreSentence(found)), Information);
    return Object.assign(diagnostic, { tags: [vscode.DiagnosticTag.Unnecessary] });
  });
  const waiting = `Toolvet does not apply ${counted(unaccepted.length, 'exception')} here until you run "Toolvet: Accept Team Exceptions".`;
  return unaccepted.length > 0 ? [diagnosticAt(TOP, waiting, Information), ...stale] : stale;
}

/** For the team's own two files: what is damaged, what waits for acceptance, and which ignores do nothing. */
export function teamDiagnostics(team: FolderTeam, audit: Audit): [vscode.Uri, vscode.Diagnostic[]][] {
  const { policyPath, lockfilePath, faults } = team;
  const fault = faults.get(lockfilePath);
  return [
    [vscode.Uri.file(policyPath), policyDiagnostics(team, audit)],
    [
      vscode.Uri.file(lockfilePath),
      fault === undefined ? [] : [diagnosticAt(TOP, plainText(faultText(lockfilePath, fault)), Warning)],
    ],
  ];
}
