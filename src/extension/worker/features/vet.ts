import { plainName, plainText } from '../../../core/encode/plain';
import { UserError } from '../../../core/errors';
import type { Finding } from '../../../core/findings/finding';
import { DEFAULT_POLICY } from '../../../core/policy/policy';
import { isPackageSpec } from '../../../host/releases/package-spec';
import { vetPackage } from '../../../host/releases/vet';
import { loadPolicy } from '../../../host/team';
import type { Services } from '../services';

async function mayRunUnboxed(
  { editor }: Services,
  spec: string,
  reason: string,
  found: readonly Finding[],
): Promise<boolean> {
  const lines = [
    reason,
    'To list its tools, it would run as you, with your files and your network.',
    ...found.map(({ path, message }) => `${path.join(' ')}: ${message}`),
  ];
  const detail = lines.map((line) => plainText(line, 300)).join('\n');
  return (await editor.confirm(`Run ${plainName(spec)} without a sandbox?`, detail, 'Run It')) !== undefined;
}

/** A vetted package joins the audit as a server, until it is closed or the window is. */
export function registerVetting(services: Services): void {
  const { workspace, editor } = services;
  services.command('vetPackage', async () => {
    const { isTrusted, folders, settings } = workspace.window;
    if (!isTrusted) throw new UserError('In Restricted Mode, Toolvet fetches and starts nothing.');
    const prompt = 'An npm package, as NAME or NAME@VERSION. Toolvet reads its code, and lists its tools in a sandbox.';
    const answer = (await editor.input({ title: 'Toolvet: Vet a Package', prompt }))?.trim();
    if (!answer) return;
    const spec = isPackageSpec(answer) ? answer : `npm:${answer}`;
    const policy = folders[0] ? loadPolicy(folders[0].path) : DEFAULT_POLICY;
    await services.withProgress('Toolvet is vetting a package', async (_task, signal) => {
      const vetted = await vetPackage(spec, {
        signal,
        policy,
        timeoutSeconds: settings.timeoutSeconds,
        mayRunUnboxed: (reason, found) => mayRunUnboxed(services, spec, reason, found),
      });
      if (!signal.aborted) workspace.vetted.set(spec, vetted);
    });
    await workspace.refresh();
    await services.showTree();
  });
}
