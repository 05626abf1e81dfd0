import { existsSync, unwatchFile, watchFile } from 'node:fs';
import * as vscode from 'vscode';
import { markdownBlock, markdownText } from '../../core/encode/markdown';
import { visible } from '../../core/encode/visible';
import { messageOf } from '../../core/errors';
import type { Ledger, LedgerRecord } from '../../core/ledger/ledger';
import { clip, counted } from '../../core/phrases';
import { defaultLedgerFile } from '../../host/home';
import { ICONS, severityIcon } from '../standing';
import type { Toolvet } from '../toolvet';
import type { Row } from '../tree/row';

const MOST_ROWS = 200;

function recordRow({ id, title, target, evidence, severity, time, cvss_score: score }: LedgerRecord): Row {
  const facts = [target, ...(score === null ? [] : [`CVSS ${score.toFixed(1)}`])].join(' · ');
  const tooltip = (): vscode.MarkdownString =>
    new vscode.MarkdownString(
      `**${severity}** · ${markdownText(`${facts} · ${time}`)}\n\n${markdownText(title)}\n\n${markdownBlock(clip(visible(evidence, '\n').text, 2000))}`,
    );
  return {
    kind: 'record',
    key: String(id),
    label: `#${id} ${title}`,
    description: facts,
    spoken: severity,
    icon: severityIcon(severity),
    tooltip,
  };
}

function ledgerRows({ records, damaged }: Ledger): Row[] {
  if (records.length + damaged === 0) return [];
  const description = [
    counted(records.length, 'record'),
    ...(damaged > 0 ? [counted(damaged, 'damaged line')] : []),
  ].join(' · ');
  const children = (): Row[] => records.slice(-MOST_ROWS).reverse().map(recordRow);
  return [
    { kind: 'ledger', key: 'ledger', label: 'Ledger', description, icon: new vscode.ThemeIcon('notebook'), children },
  ];
}

/** Shows the ledger in the tree, newest first, once it has entries. */
export function showLedger({ context, tree }: Toolvet): void {
  const file = defaultLedgerFile();
  let rows: Row[] = [];
  const load = (): void => {
    if (rows.length === 0 && !existsSync(file)) return;
    void import('../../host/ledger')
      .then(async ({ readLedger }) => ledgerRows(await readLedger(file)))
      .catch((error: unknown): Row[] => [
        { kind: 'gap', key: 'ledger', label: 'Ledger', description: messageOf(error), icon: ICONS.failed },
      ])
      .then((loaded) => {
        rows = loaded;
        tree.redraw();
      });
  };
  tree.contribute({ roots: () => rows });
  // Polling, because neither the file nor its folder need exist yet.
  watchFile(file, { interval: 1000, persistent: false }, load);
  context.subscriptions.push({ dispose: () => unwatchFile(file, load) });
  load();
}
