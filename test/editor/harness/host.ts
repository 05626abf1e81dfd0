import Mocha from 'mocha';
import { report } from './report';

/** The editor calls this inside its extension host. */
export async function run() {
  Mocha.reporters.Base.consoleLog = report;
  const mocha = new Mocha({
    timeout: 120_000,
    slow: 10_000,
    color: false,
    failZero: true,
    grep: process.env.TEST_GREP,
  });
  try {
    const failures = await new Promise((resolve) => mocha.addFile(process.env.TEST_SUITE!).run(resolve));
    if (failures) throw new Error(`${failures} failed.`);
  } catch (error) {
    report(error);
    throw error;
  }
}
