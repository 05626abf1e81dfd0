import { terminalText } from '../../../src/core/encode/terminal';

const MOST_CASES = 30;

/** For each row, how many of its members pass each column's test. */
export function printTable<Member>(
  title: string,
  columns: Record<string, (member: Member) => boolean>,
  rows: [string, Member[]][],
  digits = 0,
) {
  const line = ([label, ...cells]: string[]) =>
    console.log(label.padEnd(44) + cells.map((cell) => cell.padStart(14)).join(''));
  console.log(`\n${title}`);
  line(['', 'of', ...Object.keys(columns)]);
  for (const [label, members] of rows) {
    const counts = Object.values(columns).map((test) => members.filter(test).length);
    const cells = counts.map((count) => `${count} (${((100 * count) / members.length).toFixed(digits)}%)`);
    line([label, String(members.length), ...cells]);
  }
}

export function printThresholds(thresholds: number[], sets: Record<string, { score: number }[]>) {
  const columns = thresholds.map((least) => [`from ${least}`, ({ score }: { score: number }) => score >= least]);
  printTable(
    'What the classifier alone would flag at each threshold',
    Object.fromEntries(columns),
    Object.entries(sets),
    1,
  );
}

export function printCases(title: string, cases: [score: number, text: string][]) {
  console.log(`\n${title}`);
  for (const [score, text] of cases.slice(0, MOST_CASES))
    console.log(`${score.toFixed(1).padStart(10)}  ${terminalText(text.replace(/\s+/g, ' ').slice(0, 200))}`);
}
