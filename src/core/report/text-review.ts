import { ruleInfo } from '../catalogue/catalogue';
import { plainText } from '../encode/plain';
import { atLeast } from '../findings/severity';
import type { Review } from './review';
import { entryTitle, reviewTitle, sharedEditTitle, sharedNote, summaryWords } from './review-words';
import { paragraph, type Terminal } from './terminal';
import { fieldsText } from './text-change';
import { adviceText, INDENT, row, severityLabel } from './text-finding';

const TOPIC_COLUMN = ' '.repeat(25);

export function summaryText({ summary, entries }: Review, terminal: Terminal): string {
  if (entries.length === 0) return '';
  const title = reviewTitle(entries.flatMap(({ changes }) => changes));
  const lines = summary.map((line, index) => {
    const topic = summary[index - 1]?.topic === line.topic ? '' : line.topic;
    const lead = { text: `    ${topic}`.padEnd(TOPIC_COLUMN.length), style: 'yellow' } as const;
    return paragraph([{ text: plainText(summaryWords(line)) }], terminal, { text: TOPIC_COLUMN }, lead);
  });
  return `${paragraph([{ text: title }], terminal, { text: '  ' })}${lines.join('')}\n`;
}

/** One row for each finding with its own diff, then the edits that several share, then the advice. */
export function diffsText({ entries, sharedEdits }: Review, terminal: Terminal): string {
  const rows = entries.map((entry) => {
    const title = [
      { text: plainText(entryTitle(entry), Infinity), style: 'bold' },
      { text: `${sharedNote(entry)} [${entry.group.rule}]`, style: 'dim' },
    ] as const;
    return row(severityLabel(entry.group.severity), title, terminal) + fieldsText(entry.own, terminal, INDENT);
  });
  const shared = sharedEdits.map(
    (edit) =>
      row({ text: 'shared' }, [{ text: plainText(sharedEditTitle(edit), Infinity) }], terminal) +
      fieldsText([edit.field], terminal, INDENT),
  );
  const rules = new Set(entries.flatMap(({ group }) => (atLeast(group.severity, 'medium') ? group.rule : [])));
  const advice = [...rules].map((rule) => adviceText(ruleInfo(rule).remedy, terminal));
  return [...rows, ...shared, ...advice, advice.length > 0 ? '\n' : ''].join('');
}
