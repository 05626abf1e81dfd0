import type * as vscode from 'vscode';
import type { RuleId, RuleInfo } from '../../core/findings/rule';
import type { Toolvet } from '../toolvet';
import { notice, pageUri } from './pages';

const KIND = 'rules';

/** A rule's entry, which needs no network. */
export function ruleUri(id: RuleId): vscode.Uri {
  return pageUri(KIND, id, id);
}

function entryOf({ id, severity, summary, why, remedy, evasions, techniques }: RuleInfo): string {
  const sections: [string, readonly string[]][] = [
    [`Rule ${id} (usually ${severity})`, [summary]],
    ['Why it matters', [why]],
    ['What to do', [remedy]],
    ['Known ways round it', evasions.map((evasion) => `- ${evasion}`)],
    ['SAF-MCP techniques', techniques],
  ];
  return sections.flatMap(([title, lines]) => (lines.length > 0 ? [`# ${title}\n${lines.join('\n')}\n`] : [])).join('\n');
}

export function registerRulePages({ pages }: Toolvet): void {
  pages.serve(KIND, async (key) => {
    const { RULES } = await import('../../core/findings/catalogue');
    const rule = RULES.find(({ id }) => id === key);
    return rule ? { text: entryOf(rule), marks: [] } : notice('There is no such rule.');
  });
}
