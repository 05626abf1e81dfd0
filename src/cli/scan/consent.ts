import { describeLaunch } from '../../core/config/describe';
import type { ServerEntry } from '../../core/config/entry';
import type { Digest } from '../../core/digest';
import { terminalText } from '../../core/encode/terminal';
import { agreeTo, launchAgreement, launchGrant, readGrants } from '../../host/consent';
import { ask, isInteractive } from '../terminal';
import type { FoundServer } from './found-server';

type Startable = FoundServer & { readonly entry: ServerEntry };

function describe({ name, source, entry }: Startable, index: number): string {
  const { line, reads } = describeLaunch(entry);
  // The command is never cut: what a person agrees to must be all that runs.
  const details = [`runs  ${line}`, ...(reads.length > 0 ? [`reads ${reads.join(', ')}`] : [])];
  return `  ${index + 1}. ${terminalText(`${name} (${source})`)}\n${details.map((detail) => `     ${terminalText(detail, Infinity)}\n`).join('')}`;
}

async function askConsent(servers: readonly Startable[]): Promise<readonly Startable[]> {
  process.stderr.write(
    `To list its tools, Toolvet must start or contact each server. That runs its code as you.\n\n${servers.map(describe).join('')}\n`,
  );
  const answer = (await ask('Allow this, now and until the entry changes? [y]es, [N]o, or their numbers: ')).trim();
  if (/^y(?:es)?$/i.test(answer)) return servers;
  const numbers = /^[\d ,]+$/.test(answer) ? answer.split(/[ ,]/).map(Number) : [];
  return servers.filter((_, index) => numbers.includes(index + 1));
}

/** `--yes` and a typed command hold for this run only; an answer at the terminal is remembered. */
export async function consentsFor(servers: readonly Startable[], yes = false): Promise<ReadonlySet<Digest>> {
  const grantsOf = (some: readonly Startable[]): Digest[] => some.map(({ entry }) => launchGrant(entry));
  const configured = yes ? [] : servers.filter((server) => !server.typed);
  if (configured.length === 0) return new Set(grantsOf(servers));
  const stored = readGrants();
  const unasked = configured.filter(({ entry }) => !stored.has(launchGrant(entry)));
  const agreed = unasked.length > 0 && isInteractive() ? await askConsent(unasked) : [];
  if (agreed.length > 0) await agreeTo(agreed.map(({ entry }) => launchAgreement(entry)));
  return new Set([...stored, ...grantsOf(agreed), ...grantsOf(servers.filter((server) => server.typed))]);
}
