import type { Command } from 'commander';
import { describeGap, type ServerAudit, type ServerState } from '../../core/audit/audit';
import { terminalText } from '../../core/encode/terminal';
import { billOfMaterials } from '../../core/inventory/bom';
import { Usage } from '../../core/inventory/usage';
import { counted } from '../../core/phrases';
import { traceFiles } from '../../guard/trace/files';
import { readTrace } from '../../guard/trace/read';
import { isInside } from '../../host/paths';
import type { GuardIdentity } from '../../host/trust/identity';
import { recordedAudit } from '../scan/recorded-audit';

/** Its entry is wrapped by this guard, or another client starts the guard under that name. */
function isGuardOf({ name, entry }: ServerState, identity: GuardIdentity): boolean {
  return identity.name === (entry?.guard?.name ?? name) && (!entry?.guard || identity.id === entry.guard.id);
}

async function inventory(files: readonly string[], { user = false }): Promise<void> {
  const audit = await recordedAudit({ user, everywhere: user });
  const declared = audit.servers.filter(({ entry, team }) => entry ?? team?.locked);
  const gaps = audit.gaps.map(describeGap);

  // By the server that a record belongs to, or by its name where it belongs to none.
  const usages = new Map<ServerAudit | string, Usage>();
  for (const file of files.length > 0 ? files : traceFiles()) {
    const damaged = await readTrace(file, (record) => {
      const { server: name, folder, guardId: id } = record;
      if (files.length === 0 && !user && !isInside('.', folder)) return;
      const owner = declared.find((server) => isGuardOf(server, { name, folder, id })) ?? name;
      const usage = usages.get(owner) ?? new Usage();
      usages.set(owner, usage);
      usage.add(record);
    });
    if (damaged > 0) gaps.push(`${file}: ${counted(damaged, 'line')} of it could not be read as a trace.`);
  }

  const strangers = [...usages.keys()].filter((owner) => typeof owner === 'string').sort();
  const servers = [
    ...strangers.map((name) => ({ name, usage: usages.get(name) })),
    ...declared.map((server) => ({ name: server.name, audit: server, usage: usages.get(server) })),
  ];
  process.stdout.write(billOfMaterials(servers, new Date().toISOString()));
  for (const name of strangers)
    process.stderr.write(`unknown-server: ${terminalText(name)} is in the traces, but in no config or lockfile.\n`);
  for (const gap of gaps) process.stderr.write(`gap: ${terminalText(gap)}\n`);
  process.exitCode = gaps.length > 0 ? 2 : 0;
}

export function define(command: Command): void {
  command
    .argument('[TRACE...]', 'trace files (default: those of the guards of this folder)')
    .option('--user', 'add the user-level configs, and the guards of every folder')
    .action(inventory);
}
