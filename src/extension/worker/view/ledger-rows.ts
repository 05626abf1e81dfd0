import { existsSync, watchFile } from 'node:fs';
import { markdownBlock, markdownText } from '../../../core/encode/markdown';
import { visible } from '../../../core/encode/visible';
import type { Ledger, LedgerRecord } from '../../../core/ledger/ledger';
import { gapOf } from '../../../core/listing/gap';
import { clip, counted } from '../../../core/phrases';
import { defaultLedgerFile } from '../../../host/home';
import { readLedger } from '../../../host/ledger';
import type { Row } from '../row';
import { severityIcon } from './icons';
import { gapRow } from './server-rows';

const MOST_ROWS = 200;

function recordRow({ id, title, target, evidence, severity, time, cvss_score: score }: LedgerRecord): Row {
  const facts = [target, ...(score === null ? [] : [`CVSS ${score.toFixed(1)}`])].join(' · ');
  const tooltip = (): string =>
    `**${severity}** · ${markdownText(`${facts} · ${time}`)}\n\n${markdownText(title)}\n\n${markdownBlock(clip(visible(evidence, '\n').text, 2000))}`;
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
  return [{ kind: 'ledger', key: 'ledger', label: 'Ledger', description, icon: { id: 'notebook' }, children }];
}

/** The ledger, newest first, once it has entries. */
export async function ledgerRoots(): Promise<Row[]> {
  const file = defaultLedgerFile();
  try {
    return existsSync(file) ? ledgerRows(await readLedger(file)) : [];
  } catch (error) {
    return [gapRow({ ...gapOf(error, 'file'), server: null, source: file })];
  }
}

/** By polling, because neither the file nor its folder need exist yet. */
export function onLedgerChange(listener: () => void): void {
  watchFile(defaultLedgerFile(), { interval: 1000, persistent: false }, listener);
}
