import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { UserError } from '../../core/errors';
import { ledgerJson, ledgerSarif, ledgerText } from '../../core/ledger/report';
import { defaultLedgerFile } from '../../host/home';
import { readLedger } from '../../host/ledger';
import { terminalOf } from '../terminal';

const FORMATS = { text: ledgerText, json: ledgerJson, sarif: ledgerSarif };

export function define(command: Command): void {
  command
    .option('--ledger <file>', 'the ledger (default: ledger.jsonl in the Toolvet folder)')
    .addOption(new Option('--format <format>', 'the form of the output').choices(Object.keys(FORMATS)).default('text'))
    .action(async ({ ledger, format }: { ledger?: string; format: keyof typeof FORMATS }) => {
      if (ledger !== undefined && !existsSync(ledger)) throw new UserError(`There is no ledger at ${ledger}.`);
      process.stdout.write(
        FORMATS[format](await readLedger(ledger ?? defaultLedgerFile()), terminalOf(process.stdout)),
      );
    });
}
