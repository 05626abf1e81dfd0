import { findingGroupsOf } from '../../core/catalogue/passages';
import { terminalText } from '../../core/encode/terminal';
import type { Finding } from '../../core/findings/finding';
import type { Policy } from '../../core/policy/policy';
import { groupsText } from '../../core/report/text-finding';
import { exitOnSignals } from '../../host/process/start';
import { isPackageSpec } from '../../host/releases/package-spec';
import { ask, isInteractive, showProgress, terminalOf } from '../terminal';
import type { FoundServer } from './found-server';
import type { ScanRequest } from './options';

/** `--yes` is no answer to this: whoever names a package expects a sandbox. */
async function mayRunUnboxed(reason: string, found: readonly Finding[]): Promise<boolean> {
  if (!isInteractive()) return false;
  showProgress('');
  process.stderr.write(`${groupsText(findingGroupsOf(found), terminalOf(process.stderr))}${terminalText(reason)}\n`);
  return /^y(?:es)?$/i.test(
    (await ask('Run it as you, with your files and your network, to list its tools? [y/N] ')).trim(),
  );
}

/** The servers, with each `npm:NAME` among them vetted. */
export async function withPackagesVetted(
  request: ScanRequest,
  servers: readonly FoundServer[],
  policy: Policy,
): Promise<FoundServer[]> {
  const all = [...servers];
  for (const [at, server] of request.offline ? [] : servers.entries()) {
    if (!isPackageSpec(server.origin)) continue;
    const { vetPackage } = await import('../../host/releases/vet');
    exitOnSignals();
    showProgress(terminalText(`Vetting ${server.name}`));
    all[at] = {
      ...server,
      ...(await vetPackage(server.origin, { timeoutSeconds: request.timeout, policy, mayRunUnboxed })),
    };
    showProgress('');
  }
  return all;
}
