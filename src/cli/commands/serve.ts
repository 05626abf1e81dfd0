import path from 'node:path';
import type { Command } from 'commander';
import { serve } from '../../agent/serve';
import { jsonText } from '../../core/encode/json';
import { UserError } from '../../core/errors';
import type { Scope, ScopeRule } from '../../core/scope/scope';
import { defaultLedgerFile } from '../../host/home';
import { loadScope } from '../../host/policy-files';
import { loadPolicy } from '../../host/team';
import { recordedAudit } from '../scan/recorded-audit';

const NO_SCOPE: Scope = { name: '', description: 'No scope is set, so only loopback is allowed.', allow: [], deny: [] };

function scopeText({ name, description, allow, deny }: Scope): string {
  const written = ({ type, value }: ScopeRule): object => ({ type, value });
  return `${jsonText({ name, description, allow: allow.map(written), deny: deny.map(written) })}\n`;
}

/** The cause can quote a file that a stranger wrote, so it goes to the person and not to the model. */
function unreadable(cause: unknown): never {
  throw new UserError('Toolvet cannot read its policy, lockfile or consents here. `toolvet scan --offline` says why.', {
    cause,
  });
}

export function define(command: Command): void {
  command
    .option('--scope <file>', 'the authorised scope (default: "scope" in toolvet.json)')
    .option('--ledger <file>', 'where findings are recorded (default: ledger.jsonl in the Toolvet folder)')
    .option('--print-scope', 'print the scope in force and exit')
    .action(async (options: { scope?: string; ledger?: string; printScope?: boolean }) => {
      // Read once, so that an agent that can write files cannot widen the scope of a running server.
      const scope = options.scope === undefined ? loadPolicy(process.cwd()).scope : loadScope(options.scope);
      if (options.printScope) process.stdout.write(scopeText(scope ?? NO_SCOPE));
      else
        await serve({
          audit: () => recordedAudit().catch(unreadable),
          scope: () => scope,
          ledgerFile: path.resolve(options.ledger ?? defaultLedgerFile()),
        });
    });
}
