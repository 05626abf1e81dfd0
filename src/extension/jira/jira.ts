import * as vscode from 'vscode';
import { plainText } from '../../core/encode/plain';
import { messageOf } from '../../core/errors';
import { registerCommand } from '../commands';
import type { Toolvet } from '../toolvet';
import type { Row, Tag } from '../tree/row';

type Tagger = (row: Row) => Tag[];

/** Puts the issue keys on the rows of filed findings and their definitions. Nothing is loaded until a site is set. */
async function loadTagger(): Promise<Tagger | undefined> {
  if (!vscode.workspace.getConfiguration('toolvet.jira').get('site')) return undefined;
  const [{ configuredProject }, { readIssueKeys }, { issueLabelOf }] = await Promise.all([
    import('./settings'),
    import('../../host/jira/record'),
    import('../../core/audit/finding-identity'),
  ]);
  const project = configuredProject();
  const keyOf = project && readIssueKeys(project);
  return ({ server, item, story }) => {
    const findings = story?.findings ?? (item && server?.findings.filter((finding) => finding.item === item));
    const keys = new Set(server && findings?.flatMap((finding) => keyOf?.(issueLabelOf(server, finding)) ?? []));
    return keys.size > 0 ? [{ context: 'filed', words: [...keys].join(', ') }] : [];
  };
}

export function registerJira(toolvet: Toolvet): void {
  const { context, tree, log } = toolvet;
  let tagger: Tagger | undefined;
  const reload = async (): Promise<void> => {
    tagger = await loadTagger().catch((error: unknown) => void log.error(plainText(messageOf(error))));
    tree.redraw();
  };
  tree.contribute({ tags: (row) => tagger?.(row) ?? [] });
  registerCommand(toolvet, 'fileInJira', async (row?: Row) =>
    (await import('./file')).fileInJira(toolvet, row).finally(() => void reload()),
  );
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('toolvet.jira') && reload()),
    tree.view.onDidChangeVisibility(({ visible }) => visible && reload()),
  );
  void reload();
}
