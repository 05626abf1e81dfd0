import { parse } from 'dotenv';
import { CLIENTS } from '../../core/config/clients';
import type { RemoteLaunch, ServerEntry, StdioLaunch } from '../../core/config/entry';
import { secretsIn } from '../../core/config/secrets';
import { UserError } from '../../core/errors';
import { readText } from '../files';
import type { RemoteTarget, StdioTarget, Target } from '../target';
import { Environment } from './environment';
import { pathsOn, thisMachine, type Machine } from './machine';
import { Substitution, type ResolveContext } from './substitution';

export type { ResolveContext };

/** Masking anything shorter would garble ordinary text. */
const SHORTEST_SECRET = 4;

/**
 * What the entry's client would start or contact. It reads local secrets, so call it only after consent.
 * Throws a UserError that says what is missing.
 */
export async function resolveTarget(entry: ServerEntry, context: ResolveContext = {}): Promise<Target> {
  const machine = context.machine ?? thisMachine();
  const values = new Substitution(entry, context, machine);
  const { launch } = entry;
  const target =
    launch.transport === 'stdio'
      ? await stdioTarget(entry, launch, values, machine)
      : await remoteTarget(entry, launch, values);
  const secrets = new Set([...values.secrets, ...secretsIn(entry).map(({ text }) => text)]);
  return { ...target, secrets: [...secrets].filter((secret) => secret.length >= SHORTEST_SECRET) };
}

async function stdioTarget(
  entry: ServerEntry,
  launch: StdioLaunch,
  values: Substitution,
  machine: Machine,
): Promise<Omit<StdioTarget, 'secrets'>> {
  const client = CLIENTS[entry.client];
  const paths = pathsOn(machine);
  const base = defaultFolder(entry) ?? machine.home;
  const command = await values.word(launch.command);
  const args: string[] = [];
  for (const argument of launch.args) args.push(await values.word(argument));
  const cwd = paths.resolve(base, await values.word(launch.cwd ?? '.'));

  const env = new Environment(machine, client.inherits);
  if (launch.envFile !== undefined) {
    for (const [name, value] of Object.entries(
      parse(readText(paths.resolve(base, await values.word(launch.envFile)))),
    )) {
      env.set(name, value);
      values.note(name, value);
    }
  }
  for (const [name, template] of Object.entries(launch.env)) {
    const value = template === null ? null : await values.text(template);
    const before = client.appendsPath && env.isPath(name) ? env.get(name) : undefined;
    env.set(name, before && value !== null ? before + paths.delimiter + value : value);
  }
  return { transport: 'stdio', command, args, cwd, env: env.toRecord() };
}

/** VS Code starts the servers of a user profile or of a workspace file in the home folder. */
function defaultFolder({ file, client }: ServerEntry): string | undefined {
  const atHome = file.level === 'user' ? client !== 'claude-code' : file.path.endsWith('.code-workspace');
  return atHome ? undefined : file.folder;
}

async function remoteTarget(
  entry: ServerEntry,
  launch: RemoteLaunch,
  values: Substitution,
): Promise<Omit<RemoteTarget, 'secrets'>> {
  if (entry.written.extras.some(({ name }) => name === 'headersHelper')) {
    throw new UserError(
      'Its headers come from a command (headersHelper), which Toolvet never runs. Scan a saved listing of it instead.',
    );
  }
  const url = await values.text(launch.url);
  const headers = new Map<string, string>();
  for (const [name, template] of Object.entries(launch.headers)) headers.set(name, await values.text(template));
  for (const { name, variable, prefix } of launch.envHeaders ?? []) {
    const value = values.variable(variable);
    if (value === undefined)
      throw new UserError(`The header ${name} needs the environment variable ${variable}. Set it and scan again.`);
    values.secrets.add(value);
    headers.set(name, prefix + value);
  }
  return { transport: launch.transport, url, headers: Object.fromEntries(headers) };
}
