import pLimit from 'p-limit';
import type { InputDeclaration, ServerEntry } from '../../core/config/entry';
import { terminalText } from '../../core/encode/terminal';
import { GapError } from '../../core/listing/gap';
import type { Listing } from '../../core/listing/item';
import { resolveTarget } from '../../host/config/resolve';
import { exitOnSignals } from '../../host/process/start';
import { listEntries } from '../../host/scan';
import { ask, isInteractive, showProgress } from '../terminal';
import { consentsFor } from './consent';
import { credentialsFor } from './credentials';
import type { FoundServer } from './found-server';
import type { ScanRequest } from './options';

/** Answers `${input:id}` from the environment, else from the terminal, else with its default. Nothing is stored. */
function inputAnswerer(): (input: InputDeclaration, entry: ServerEntry) => Promise<string> {
  const answers = new Map<string, string>();
  // Prompts take turns, and hold up only the servers that need them.
  const inTurn = pLimit(1);
  return (input, { file, name }) =>
    inTurn(async () => {
      const variable = `TOOLVET_INPUT_${input.id.toUpperCase().replace(/[^A-Z\d]/g, '_')}`;
      const key = `${file.path}#${input.id}`;
      let answer = process.env[variable] ?? answers.get(key);
      if (answer === undefined && isInteractive()) {
        const choices = input.options.length > 0 ? ` (${input.options.join(', ')})` : '';
        answer =
          (await ask(`${terminalText(`${name} needs ${input.description ?? input.id}${choices}`)}: `, {
            secret: input.password,
          })) || undefined;
      }
      answer ??= input.default;
      if (answer === undefined)
        throw new GapError('input', `The input "${input.id}" has no value. Set ${variable}, or scan in a terminal.`);
      answers.set(key, answer);
      return answer;
    });
}

/** Lists the servers that have consent, with progress on a terminal. */
export async function listLive(request: ScanRequest, servers: readonly FoundServer[]): Promise<Map<string, Listing>> {
  const startable = servers.flatMap((server) =>
    server.entry && !server.entry.disabled ? [{ server, entry: server.entry }] : [],
  );
  const withCredentials = credentialsFor(request, servers);
  const granted = await consentsFor(
    startable.map(({ server, entry }) => ({ ...server, entry })),
    request.yes,
  );

  const listings = new Map<string, Listing>();
  const waiting = new Set(startable.map(({ server }) => server));
  const input = inputAnswerer();
  const report = (): void => {
    const names = [...waiting]
      .slice(0, 10)
      .map(({ name }) => name)
      .join(', ');
    showProgress(terminalText(`Listed ${listings.size} of ${startable.length}; waiting for ${names}`));
  };
  const jobs = startable.map(({ server, entry }) => ({
    server,
    entry,
    options: { timeoutSeconds: request.timeout, roots: [entry.file.folder ?? process.cwd()] },
    resolve: async () => withCredentials(server, server.typed ?? (await resolveTarget(entry, { input }))),
  }));
  exitOnSignals();
  report();
  await listEntries(jobs, granted, ({ server }, listing) => {
    listings.set(server.id, listing);
    waiting.delete(server);
    report();
  });
  showProgress('');
  return listings;
}
