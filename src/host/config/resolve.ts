import { CLIENTS } from '../../core/config/clients';
import { unsetMessage } from '../../core/config/describe';
import type { InputDeclaration, RemoteLaunch, ServerEntry, StdioLaunch } from '../../core/config/entry';
import { inheritedBy, maySet } from '../../core/config/inheritance';
import { inputOf } from '../../core/config/read-declarations';
import { TYPE_PATHS } from '../../core/config/read-launch';
import { referencesIn } from '../../core/config/variables';
import { launchWords } from '../../core/config/words';
import { valueAt } from '../../core/json';
import { GapError } from '../../core/listing/gap';
import type { RemoteTarget, StdioTarget, Target } from '../target';
import { argumentEnvFiles, codeVariablesIn, envFileOf } from './code-variables';
import { readEnvFile } from './env-file';
import { Environment } from './environment';
import { secretsGivenTo } from './given-secrets';
import { pathsOn, thisMachine, type Machine } from './machine';
import { barredMessage, refuseBarred } from './server-lists';
import { Substitution, type ValueSources } from './substitution';
import { workingFolder } from './working-folder';

export interface ResolveContext extends Pick<ValueSources, 'config' | 'folder'> {
  /** Asked once for each `${input:id}`, never for a command input. `undefined` means that there is no answer. */
  readonly input?: (input: InputDeclaration, entry: ServerEntry) => Promise<string | undefined>;
  readonly machine?: Machine;
}

/**
 * What the entry's client would start or contact. It reads local secrets, so call it only after consent.
 * Throws a GapError that says what is missing.
 */
export async function resolveTarget(entry: ServerEntry, context: ResolveContext = {}): Promise<Target> {
  const { launch, written } = entry;
  if (written.headersHelper) {
    throw new GapError(
      'entry',
      `Its headers come from a command (${written.headersHelper.path.join('.')}), which Toolvet never runs. Scan a saved listing of it instead.`,
    );
  }
  if (written.words[0]?.path[0] === 'discoveryCommand')
    throw new GapError(
      'entry',
      'Gemini CLI takes tools from this command, which is no MCP server. Save what it prints, and scan that file.',
    );
  if (entry.barred !== undefined) throw new GapError('entry', barredMessage(entry.barred));
  const answers = await answersFor(entry, context);
  const machine = context.machine ?? thisMachine();
  const values = new Substitution(entry, { ...context, machine, answer: (id) => answers.get(id), readsFiles: true });
  refuseBarred(values);
  const target = launch.transport === 'stdio' ? stdioTarget(launch, values) : remoteTarget(launch, values);
  const unset = values.unsetVariables();
  const first = target.transport === 'stdio' ? target.command : target.url;
  if (unset.length > 0 && (first === '' || (target.transport !== 'stdio' && !URL.canParse(first))))
    throw new GapError('entry', `${unsetMessage(unset)} Set that, and scan again.`);
  const passwords = [...answers].flatMap(([id, answer]) => (declarationOf(entry, id).password ? answer : []));
  const secrets = secretsGivenTo(target, entry, [...passwords, ...values.fromFiles]);
  return { ...target, secrets, ...(unset.length > 0 && { unset }) };
}

/** VS Code fails on an input that the file does not declare; asking for it lets the server be checked anyway. */
function declarationOf(entry: ServerEntry, id: string): InputDeclaration {
  return inputOf(entry, id) ?? { id, type: 'promptString', password: true, options: [] };
}

async function answersFor(entry: ServerEntry, context: ResolveContext): Promise<Map<string, string>> {
  const references = launchWords(entry.written).flatMap(({ text }) => referencesIn(text, CLIENTS[entry.client]));
  const answers = new Map<string, string>();
  for (const { kind, name } of references) {
    if (kind !== 'input' || answers.has(name)) continue;
    const input = declarationOf(entry, name);
    if (input.type === 'command') {
      throw new GapError(
        'entry',
        `The input "${name}" runs an editor command, which Toolvet never does. Protect the server with the guard instead.`,
      );
    }
    const answer = await context.input?.(input, entry);
    if (answer === undefined) break;
    answers.set(name, answer);
  }
  return answers;
}

/** Gemini CLI goes over variables and headers a second time, and then empties what is not set. */
function valueOf(template: string, values: Substitution): string {
  return values.text(template, values.entry.client === 'gemini' ? '' : undefined);
}

function stdioTarget(launch: StdioLaunch, values: Substitution): Omit<StdioTarget, 'secrets'> {
  const { entry, machine } = values;
  const [command = '', ...args] = [launch.command, ...launch.args].map((word) => values.word(word));
  const envFile = envFileOf(values);
  const fromFile = envFile === undefined ? {} : readEnvFile(envFile);
  for (const [name, value] of Object.entries(codeVariablesIn(values, [fromFile, ...argumentEnvFiles(values)]))) {
    if (entry.codeVariables?.[name] === value) continue;
    throw new GapError(
      'entry',
      `An env file sets ${name}, which loads code, to a value that you were not shown. Scan again; if an input or a setting names the file, write its path in the entry.`,
    );
  }

  const inherited = inheritedBy(entry, values.client.environment.toRecord(), machine.platform === 'win32');
  const env = new Environment({ ...machine, env: inherited });
  const plugin = entry.client === 'gemini' ? {} : values.pluginFolders();
  for (const [name, value] of Object.entries({ ...plugin, ...fromFile })) env.set(name, value);
  for (const [name, template] of Object.entries(launch.env)) {
    if (!maySet(entry, name)) continue;
    const value = template === null ? null : valueOf(template, values);
    const before = CLIENTS[entry.client].appendsPath && env.isPath(name) ? env.get(name) : undefined;
    env.set(name, before && value !== null ? before + pathsOn(machine).delimiter + value : value);
  }
  return { transport: 'stdio', command, args, cwd: workingFolder(values), env: env.toRecord() };
}

function remoteTarget(launch: RemoteLaunch, values: Substitution): Omit<RemoteTarget, 'secrets'> {
  const { raw, guard } = values.entry;
  const headers = new Map(Object.entries(launch.headers).map(([name, template]) => [name, valueOf(template, values)]));
  for (const { name, variable, prefix } of launch.envHeaders ?? []) {
    const value = values.client.environment.get(variable);
    if (value === undefined)
      throw new GapError(
        'entry',
        `The header ${name} needs the environment variable ${variable}. Set it and scan again.`,
      );
    headers.set(name, prefix + value);
  }
  const isTyped = guard !== undefined || TYPE_PATHS.some((path) => typeof valueAt(raw, path) === 'string');
  return {
    transport: isTyped ? launch.transport : 'http',
    url: values.text(launch.url),
    headers: Object.fromEntries(headers),
  };
}
