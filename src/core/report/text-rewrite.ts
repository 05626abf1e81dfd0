import { structuredPatch } from 'diff';
import type { ConfigFile } from '../config/entry';
import { secretsIn } from '../config/secrets';
import { plainText } from '../encode/plain';
import { redact } from '../redact/redact';
import { paint, type Terminal } from './terminal';

/** After `Authorization=`, the name of the guard's own variable would pass for a secret. */
const HEADER_VARIABLE = /(=TOOLVET_HEADER_[A-Z\d_]+")/;

/** The lines of a config that an edit changes, with its secrets masked. */
export function rewriteText(source: string, config: ConfigFile, after: string, terminal: Terminal): string {
  const known = config.servers.flatMap((entry) => secretsIn(entry).map(({ text }) => text));
  const masked = (line: string): string =>
    line
      .split(HEADER_VARIABLE)
      .map((part) => redact(part, { known }).text)
      .join('');
  const { hunks } = structuredPatch('', '', config.text, after, '', '', { context: 0 });
  const lines = hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line)));
  const shown = lines.map((line) =>
    paint(
      {
        text: plainText(masked(line.trimEnd().replaceAll('\t', '  '))),
        style: line.startsWith('+') ? 'green' : 'red',
      },
      terminal,
    ),
  );
  return `${[paint({ text: plainText(source), style: 'bold' }, terminal), ...shown].join('\n')}\n\n`;
}
