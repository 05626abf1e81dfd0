import type { Finding } from '../../findings/finding';
import type { ServerEntry } from '../entry';
import { entryItem } from '../entry-item';
import { autoApprove } from './auto-approve';
import { dangerousLaunch } from './dangerous-launch';
import { disallowedServer } from './disallowed-server';
import { insecureTransport } from './insecure-transport';
import { lookalikePackage } from './lookalike-package';
import { plaintextSecret } from './plaintext-secret';
import type { ConfigRule } from './rule';
import { unpinnedPackage } from './unpinned-package';

export const CONFIG_RULES: readonly ConfigRule[] = [
  plaintextSecret,
  dangerousLaunch,
  disallowedServer,
  insecureTransport,
  lookalikePackage,
  autoApprove,
  unpinnedPackage,
];

/** Judges an entry as it is written, starting nothing. One that never runs can still leak a secret. */
export function inspectEntry(entry: ServerEntry): Finding[] {
  const place = { server: entry.id, item: entryItem(entry) };
  return (entry.disabled ? [plaintextSecret] : CONFIG_RULES).flatMap((rule) =>
    rule.check(entry).map((hit) => ({ ...place, ...hit, rule: rule.id, severity: hit.severity ?? rule.severity })),
  );
}
