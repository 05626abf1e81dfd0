import * as vscode from 'vscode';
import type { RuleId } from '../../core/findings/rule';
import type { Toolvet } from '../toolvet';
import { notice, SCHEME } from './pages';

const KIND = 'rules';

/** A rule's entry in the manual, which needs no network. */
export function ruleUri(id: RuleId): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, authority: KIND, path: `/${id}.md`, query: id });
}

export function registerRulePages({ pages }: Toolvet): void {
  pages.serve(KIND, async (key) => {
    const { RULES } = await import('../../core/catalogue/catalogue');
    const { manualEntry } = await import('../../core/report/manual');
    const rule = RULES.find(({ id }) => id === key);
    return rule ? { text: manualEntry(rule), marks: [] } : notice('There is no such rule.');
  });
}
