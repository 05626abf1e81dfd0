import path from 'node:path';
import { commandsOfLaunch } from '../../core/config/commands';
import type { ServerEntry } from '../../core/config/entry';
import { secretsOf } from '../../core/config/handed-secrets';
import type { RemoteTarget, StdioTarget } from '../target';
import { envFilesNamedIn } from './code-variables';
import { readOptionalEnvFile } from './env-file';

/** As `secretsOf`, with those in the env files that the launch tells its program to read. */
export function secretsGivenTo(
  target: Omit<StdioTarget, 'secrets'> | Omit<RemoteTarget, 'secrets'>,
  entry?: ServerEntry,
  answers?: readonly string[],
): string[] {
  const inFiles =
    target.transport === 'stdio'
      ? envFilesNamedIn(commandsOfLaunch(target)).flatMap((name) =>
          secretsOf({ ...target, args: [], env: readOptionalEnvFile(path.resolve(target.cwd, name)) }),
        )
      : [];
  return [...secretsOf(target, entry, answers), ...inFiles];
}
