import { terminalSafe } from '../encode/terminal';

export interface Terminal {
  readonly color: boolean;
  readonly width: number;
}

const STYLES = {
  bold: '1',
  dim: '2',
  red: '31',
  green: '32',
  yellow: '33',
  blue: '34',
  magenta: '35',
  alarm: '1;31',
  mark: '1;4',
};
export type Style = keyof typeof STYLES;

/** Visible text (see core/encode), not yet made safe for a terminal. */
export interface Run {
  readonly text: string;
  readonly style?: Style;
}

export function paint({ text, style }: Run, { color }: Terminal): string {
  const safe = terminalSafe(text);
  return color && style && text ? `\u001B[${STYLES[style]}m${safe}\u001B[0m` : safe;
}

/** Fills lines to the terminal's width, breaking at spaces. Every line starts with `margin`, the first with `lead`. */
export function paragraph(runs: readonly Run[], terminal: Terminal, margin: Run, lead: Run = margin): string {
  const room = Math.max(20, terminal.width - margin.text.length);
  let output = paint(lead, terminal);
  let column = 0;
  for (const { text, style } of runs) {
    let line = '';
    for (const word of text.split(/(?= )/)) {
      if (word.startsWith(' ') && column > 0 && column + word.length > room) {
        output += `${paint({ text: line, style }, terminal)}\n${paint(margin, terminal)}`;
        line = word.slice(1);
        column = line.length;
      } else {
        line += word;
        column += word.length;
      }
    }
    output += paint({ text: line, style }, terminal);
  }
  return `${output}\n`;
}
