import { plainText } from '../encode/plain';
import { pointerOf } from '../json';
import { wordDiff, type DiffPart, type FieldChange } from '../trust/difference';
import { paragraph, type Run, type Terminal } from './terminal';

function runOf({ is, text }: DiffPart): Run {
  if (is === 'same') return { text };
  return is === 'added' ? { text: `{+${text}+}`, style: 'green' } : { text: `[-${text}-]`, style: 'red' };
}

/** The same marks as `git diff --word-diff`, without colour. */
export function wordDiffText(parts: readonly DiffPart[]): string {
  return parts.map((part) => runOf(part).text).join('');
}

/** A word diff of each field. Nothing that changed is left out. */
export function fieldsText(fields: readonly FieldChange[], terminal: Terminal, indent: string): string {
  const margin: Run = { text: `${indent}│ `, style: 'dim' };
  return fields
    .map((field) => {
      const label: Run[] =
        field.path.length > 0 ? [{ text: `${plainText(pointerOf(field.path))}: `, style: 'dim' }] : [];
      return paragraph([...label, ...wordDiff(field).map(runOf)], terminal, margin);
    })
    .join('');
}
