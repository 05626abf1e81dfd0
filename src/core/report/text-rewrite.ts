import { structuredPatch } from 'diff';
import type { ConfigFile } from '../config/entry';
import { secretsIn } from '../config/secrets';
import { plainText } from '../encode/plain';
import { redact } from '../redact/redact';
import { paint, type Terminal } from './terminal';

/** The lines of a config that an edit changes, with its secrets masked. */
export function rewriteText(source: string, config: ConfigFile, after: string, terminal: Terminal): string {
  const known = config.servers.flatMap((entry) => secretsIn(entry).map(({ text }) => text));
  const { hunks } = structuredPatch('', '', config.text, after, '', '', { context: 0 });
  const lines = hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)));
  const shown = lines.map((line) =>
    paint(
      {
        text: plainText(redact(line.trimEnd().replaceAll('\t', '  '), { known }).text),
        style: line.startsWith('+') ? 'green' : 'red',
      },
      terminal,
    ),
  );
  return `${[paint({ text: plainText(source), style: 'bold' }, terminal), ...shown].join('\n')}\n\n`;
}
