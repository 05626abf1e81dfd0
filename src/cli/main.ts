#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { terminalText } from '../core/encode/terminal';
import { codeOf, messageOf } from '../core/errors';

/** Each command is loaded only when it is named, which keeps start-up short. */
const COMMANDS: readonly [name: string, summary: string, load: () => Promise<{ define(command: Command): void }>][] = [
  ['scan', 'check MCP servers, configs or saved listings', () => import('./commands/scan')],
  ['pin', 'record the current definitions in toolvet.lock', () => import('./commands/pin')],
  ['review', 'show pending changes as diffs and ask for approval', () => import('./commands/review')],
  ['guard', 'sit between a client and a server, and stop changed or poisoned tools', () => import('./commands/guard')],
  ['sign-in', 'sign in to a remote server with OAuth', () => import('./commands/sign-in')],
  ['protect', 'put the guard before the servers of your configs', () => import('./commands/protect')],
  ['unprotect', 'take the guard away again', () => import('./commands/unprotect')],
  ['hook', 'answer an agent’s hook on standard input', () => import('./commands/hook')],
  ['trace', 'audit traffic that a guard recorded', () => import('./commands/trace')],
  ['inventory', 'write a CycloneDX bill of materials', () => import('./commands/inventory')],
  ['serve', 'offer Toolvet to agents as an MCP server', () => import('./commands/serve')],
  ['ledger', 'print the findings that agents recorded', () => import('./commands/ledger')],
  ['file-issues', 'file findings in Jira Cloud', () => import('./commands/file-issues')],
];

const WITHOUT_POLICY = ['sign-in', 'ledger', 'protect', 'unprotect'];

async function main(argv: readonly string[]): Promise<void> {
  const program = new Command('toolvet').description('Vets MCP servers before an agent trusts them.').version(version);
  program.exitOverride().enablePositionalOptions();
  const named = argv[0] === 'help' ? argv[1] : argv[0];
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name !== named) continue;
    (await load()).define(command);
    if (WITHOUT_POLICY.includes(name)) continue;
    const { namePolicy } = await import('../host/policy-files');
    command.option('--policy <file>', 'obey this policy of your organisation too (or TOOLVET_POLICY)', namePolicy);
  }
  await program.parseAsync(argv, { from: 'user' });
}

function fail(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  if (error instanceof CommanderError) return;
  process.stderr.write(`toolvet: ${terminalText(messageOf(error))}\n`);
}

// A reader that stops early, such as `head`, is no failure, and the exit code still tells the result.
process.stdout.on('error', (error) => (codeOf(error) === 'EPIPE' ? undefined : fail(error)));
main(process.argv.slice(2)).catch(fail);
