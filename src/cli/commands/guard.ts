import path from 'node:path';
import type { Command } from 'commander';
import { ARGUMENT_VARIABLE } from '../../core/config/read-guard';
import { UserError } from '../../core/errors';
import { findServer } from '../../guard/find-server';
import { runGuardAtRelease } from '../../guard/release';
import { lookUpFor } from '../../host/calls/look-up';
import { workplaceOf } from '../../host/calls/workplace';
import { Environment } from '../../host/config/environment';
import { secretsGivenTo } from '../../host/config/given-secrets';
import { thisMachine } from '../../host/config/machine';
import { traitsOfTarget } from '../../host/denial';
import { secretsSentTo } from '../../host/oauth/tokens';
import { realPath } from '../../host/paths';
import type { RemoteTarget, Target } from '../../host/target';
import { urlOf } from '../../host/wire/http';
import { repeated } from '../scan/options';

interface Flags {
  readonly name: string;
  readonly id?: string;
  readonly observe?: boolean;
  readonly lockfile?: string;
  readonly scope?: string;
  readonly url?: string;
  readonly sse?: boolean;
  readonly clientId?: string;
  readonly bearerEnv?: string;
  readonly headerEnv?: readonly string[];
}

export function define(command: Command): void {
  command
    .usage('--name NAME [options] -- CMD...\n       toolvet guard --name NAME [options] --url URL')
    .argument('[CMD...]', 'the command that starts the server')
    .passThroughOptions()
    .requiredOption(
      '--name <name>',
      "the server's name in its config; its pins are kept under this name and the working folder",
    )
    .option('--id <id>', 'tells apart two servers of one name in one folder')
    .option('--observe', 'only report: stop nothing but what a policy denies')
    .option('--lockfile <file>', 'pass only what this lockfile pins')
    .option('--scope <file>', 'refuse calls outside this scope (default: that of toolvet.json)')
    .option('--url <url>', 'guard a remote server')
    .option('--sse', 'try the older HTTP+SSE transport first')
    .option('--client-id <id>', 'the OAuth client to name when a sign-in is needed')
    .option(
      '--header-env <header=variable>',
      'send this header with the value of this variable (may be repeated)',
      repeated,
    )
    .option('--bearer-env <variable>', 'send the value of this variable as a bearer token')
    .action(async (words: string[], flags: Flags) => {
      const launch = targetOf(words, flags);
      const identity = { name: flags.name, folder: realPath('.'), id: flags.id };
      const server = findServer(identity, launch);
      const target = { ...launch, secrets: [...launch.secrets, ...secretsGivenTo(launch, server.entry)] };
      const options = {
        identity,
        server,
        // A refresh adds tokens while the guard runs.
        get secrets(): readonly string[] {
          return secretsSentTo(target);
        },
        isRemote: target.transport !== 'stdio',
        observe: flags.observe ?? false,
        lockfile: flags.lockfile && path.resolve(flags.lockfile),
        scopeFile: flags.scope && path.resolve(flags.scope),
        traits: traitsOfTarget(target),
        workplace: workplaceOf([server.entry?.file.folder ?? identity.folder]),
        lookUp: target.transport === 'stdio' ? lookUpFor(target) : undefined,
      };
      process.exitCode = await runGuardAtRelease(options, target);
    });
}

function targetOf(
  [command, ...args]: readonly string[],
  { url, sse, clientId, bearerEnv, headerEnv = [] }: Flags,
): Target {
  if (url !== undefined && command === undefined)
    return { ...remoteTarget(url, sse ? 'sse' : 'http', headerEnv, bearerEnv), clientId };
  if (url !== undefined || command === undefined) throw new UserError('Give either a command after -- or --url.');
  if (sse ?? clientId ?? bearerEnv ?? headerEnv.length > 0)
    throw new UserError('--sse, --client-id, --bearer-env and --header-env go with --url.');
  return {
    transport: 'stdio',
    command,
    args: args.map(
      (argument) => (argument.startsWith(ARGUMENT_VARIABLE) ? process.env[argument] : undefined) ?? argument,
    ),
    cwd: process.cwd(),
    env: new Environment(thisMachine()).toRecord(),
    secrets: [],
  };
}

function remoteTarget(
  url: string,
  transport: RemoteTarget['transport'],
  pairs: readonly string[],
  bearerVariable?: string,
): RemoteTarget {
  const headers = pairs.map((pair): [string, string] => {
    // The pair is never quoted: someone may have put the secret itself there.
    const [, header, variable = ''] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
    if (header === undefined) throw new UserError('--header-env takes HEADER=VARIABLE.');
    return [header, valueFor(header, variable)];
  });
  if (bearerVariable !== undefined)
    headers.push(['Authorization', `Bearer ${valueFor('Authorization', bearerVariable)}`]);
  const target = { transport, url, headers: Object.fromEntries(headers), secrets: [] };
  urlOf(target);
  return target;
}

function valueFor(header: string, variable: string): string {
  const value = process.env[variable];
  if (value === undefined) throw new UserError(`The environment variable for the header "${header}" is not set.`);
  return value;
}
