import { CLIENTS } from '../../core/config/clients';
import type { InputDeclaration, ServerEntry } from '../../core/config/entry';
import { inputOf } from '../../core/config/read-declarations';
import { referencesIn, type Reference } from '../../core/config/variables';
import { UserError } from '../../core/errors';
import { isSecretName } from '../../core/redact/names';
import { findSecrets } from '../../core/redact/secrets';
import { readText } from '../files';
import { Environment } from './environment';
import { pathsOn, type Machine } from './machine';

export interface ResolveContext {
  /** Asked once for each `${input:id}`, never for a command input. `undefined` means that there is no answer. */
  readonly input?: (input: InputDeclaration, entry: ServerEntry) => Promise<string | undefined>;
  /** Gives `${config:key}`. */
  readonly config?: (key: string) => string | undefined;
  /** Gives the path of `${workspaceFolder:name}`. */
  readonly folder?: (name: string) => string | undefined;
  readonly machine?: Machine;
}

/** Fills in one entry's variables, in a single pass: a value that looks like a variable stays as it is. */
export class Substitution {
  /** The values handed out that must not be shown. */
  readonly secrets = new Set<string>();
  private readonly answers = new Map<string, string>();
  private readonly environment: Environment;

  constructor(
    private readonly entry: ServerEntry,
    private readonly context: ResolveContext,
    private readonly machine: Machine,
  ) {
    this.environment = new Environment(machine);
  }

  async text(template: string): Promise<string> {
    let result = '';
    let end = 0;
    for (const reference of referencesIn(template, CLIENTS[this.entry.client])) {
      result += template.slice(end, reference.span.start) + (await this.valueOf(reference));
      end = reference.span.end;
    }
    return result + template.slice(end);
  }

  /** As `text`, with a leading `~` for the home folder. */
  async word(template: string): Promise<string> {
    return /^~(?:$|[/\\])/.test(template)
      ? this.machine.home + (await this.text(template.slice(1)))
      : this.text(template);
  }

  variable(name: string): string | undefined {
    const value = this.environment.get(name);
    if (value !== undefined) this.note(name, value);
    return value;
  }

  /** Remembers whatever is secret about a variable that a server is given. */
  note(name: string, value: string): void {
    if (isSecretName(name)) this.secrets.add(value);
    for (const { span } of findSecrets(value)) this.secrets.add(value.slice(span.start, span.end));
  }

  private async valueOf({ kind, name, fallback = '' }: Reference): Promise<string> {
    if (kind === 'env') return this.variable(name) || fallback;
    if (kind === 'input') return this.secret(await this.answer(name));
    if (kind === 'file')
      return this.secret(readText(this.besideConfig(name.replace(/^~(?=[/\\])/, () => this.machine.home))).trim());
    const value = kind === 'config' ? this.context.config?.(name) : this.editorVariable(name);
    if (value !== undefined) return value;
    const written = kind === 'config' ? `config:${name}` : name;
    throw new UserError(
      `Toolvet has no value for \${${written}} here. Write the value in the entry, or use \${env:NAME}.`,
    );
  }

  private async answer(id: string): Promise<string> {
    // VS Code fails on an input that the file does not declare; asking for it lets the server be checked anyway.
    const input = inputOf(this.entry, id) ?? { id, type: 'promptString', password: true, options: [] };
    if (input.type === 'command') {
      throw new UserError(
        `The input "${id}" runs an editor command, which Toolvet never does. Protect the server with the guard instead.`,
      );
    }
    const answer = this.answers.get(id) ?? (await this.context.input?.(input, this.entry));
    if (answer === undefined) throw new UserError(`The input "${id}" has no value. Scan again and enter it.`);
    this.answers.set(id, answer);
    return answer;
  }

  private editorVariable(written: string): string | undefined {
    const paths = pathsOn(this.machine);
    const [name = '', scope] = written.split(/:(.*)/s);
    if (name === 'userHome') return this.machine.home;
    if (name === '/' || name === 'pathSeparator') return paths.sep;
    const folder = name === 'cwd' || name.startsWith('workspace') ? this.workspaceFolder(scope) : undefined;
    return folder !== undefined && name === 'workspaceFolderBasename' ? paths.basename(folder) : folder;
  }

  private workspaceFolder(name: string | undefined): string | undefined {
    const { file, folders } = this.entry;
    const own = folders.map((folder) => ({ name: folder.name, path: this.besideConfig(folder.path) }));
    if (file.folder !== undefined) own.push({ name: undefined, path: file.folder });
    if (name === undefined) return own[0]?.path;
    return (
      this.context.folder?.(name) ??
      own.find((folder) => (folder.name ?? pathsOn(this.machine).basename(folder.path)) === name)?.path
    );
  }

  private besideConfig(file: string): string {
    return pathsOn(this.machine).resolve(this.entry.file.path, '..', file);
  }

  private secret(value: string): string {
    this.secrets.add(value);
    return value;
  }
}
