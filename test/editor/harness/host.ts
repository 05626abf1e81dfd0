// The editor calls `run` inside its extension host, whose output does not reach the terminal: the report goes to a file.
import Mocha from 'mocha';
import { appendFileSync } from 'node:fs';
import { format } from 'node:util';

export async function run() {
  const report = (...parts: unknown[]) => appendFileSync(process.env.TEST_REPORT!, `${format(...parts)}\n`);
  Mocha.reporters.Base.consoleLog = console.log = report;
  const mocha = new Mocha({ timeout: 120_000, slow: 10_000, color: false, failZero: true, grep: process.env.TEST_GREP });
  try {
    const failures = await new Promise((resolve) => mocha.addFile(process.env.TEST_SUITE!).run(resolve));
    if (failures) throw new Error(`${failures} failed.`);
  } catch (error) {
    report(error);
    throw error;
  }
}
