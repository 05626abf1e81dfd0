import { CLIENTS } from '../../core/config/clients';
import type { ServerEntry } from '../../core/config/entry';
import { referencesIn, type Reference } from '../../core/config/variables';
import { launchWords } from '../../core/config/words';
import { digestOf } from '../../core/digest';
import { messageOf } from '../../core/errors';
import { GapError } from '../../core/listing/gap';
import { readText } from '../files';
import { homePath } from '../home';
import { clientDotenv, type Variables } from './env-file';
import { Environment } from './environment';
import { pathsOn, type Machine } from './machine';

/** Where values come from. A variable whose source is absent cannot be filled in. */
export interface ValueSources {
  readonly machine: Machine;
  readonly answer?: (id: string) => string | undefined;
  /** Gives `${config:key}`. */
  readonly config?: (key: string) => string | undefined;
  /** Gives the path of `${workspaceFolder:name}`. */
  readonly folder?: (name: string) => string | undefined;
  /** `${file:path}` holds a secret, so it is read only after consent. */
  readonly readsFiles?: boolean;
}

/** Fills in one entry's variables, in a single pass: a value that looks like a variable stays as it is. Throws GapErrors. */
export class Substitution {
  /** The values that were handed out from files. */
  readonly fromFiles = new Set<string>();
  readonly machine: Machine;
  private loaded?: { readonly dotenv: Variables; readonly environment: Environment };

  constructor(
    readonly entry: ServerEntry,
    private readonly sources: ValueSources,
  ) {
    this.machine = sources.machine;
  }

  /** The client's own environment, and the `.env` file that it loaded into it. */
  get client(): { readonly dotenv: Variables; readonly environment: Environment } {
    if (!this.loaded) {
      const dotenv = clientDotenv(this.entry, this.machine);
      this.loaded = {
        dotenv,
        environment: new Environment({ ...this.machine, env: { ...dotenv, ...this.machine.env } }),
      };
    }
    return this.loaded;
  }

  /** `ifUnset` replaces a variable that the client's syntax would leave as it is written. */
  text(template: string, ifUnset?: string): string {
    let result = '';
    let end = 0;
    for (const reference of referencesIn(template, CLIENTS[this.entry.client])) {
      const written = template.slice(reference.span.start, reference.span.end);
      const value = reference.kind === 'env' ? this.variable(reference, written, ifUnset) : this.valueOf(reference);
      result += template.slice(end, reference.span.start) + value;
      end = reference.span.end;
    }
    return result + template.slice(end);
  }

  /** As `text`, with a leading `~` for the home folder. */
  word(template: string): string {
    return /^~(?:$|[/\\])/.test(template) && !CLIENTS[this.entry.client].keepsTilde
      ? this.machine.home + this.text(template.slice(1))
      : this.text(template);
  }

  /** The environment variables that the entry uses with no default, and that are not set. */
  unsetVariables(): string[] {
    const names = launchWords(this.entry.written).flatMap(({ text }) =>
      referencesIn(text, CLIENTS[this.entry.client]).flatMap(({ kind, name, span }) =>
        kind === 'env' && !text.slice(span.start, span.end).includes(':-') ? name : [],
      ),
    );
    return [...new Set(names)].filter((name) => this.client.environment.get(name) === undefined);
  }

  /** The folders that a plugin's client gives it, by the names of their variables. */
  pluginFolders(): Variables {
    const { pluginRoot: root, folder } = this.entry.file;
    if (root === undefined) return {};
    if (this.entry.client === 'gemini') return { extensionPath: root, workspacePath: folder ?? root };
    // A scan leaves the data that a plugin keeps for its client alone.
    const data = homePath('plugin-data', digestOf(root).slice(-16));
    return {
      CLAUDE_PLUGIN_ROOT: root,
      PLUGIN_ROOT: root,
      ...(this.entry.client === 'cursor' && { CURSOR_PLUGIN_ROOT: root }),
      CLAUDE_PLUGIN_DATA: data,
      PLUGIN_DATA: data,
    };
  }

  private variable({ name, fallback = '' }: Reference, written: string, ifUnset = fallback): string {
    const value = this.client.environment.get(name);
    if (written.includes(':-')) return value || fallback;

    return value ?? ifUnset;
  }

  private valueOf({ kind, name, fallback = '' }: Reference): string {
    if (kind === 'plugin') return this.pluginVariable(name) ?? fallback;
    if (kind === 'input') {
      const answer = this.sources.answer?.(name);
      if (answer === undefined)
        throw new GapError('input', `The input "${name}" has no value. Scan again and enter it.`);
      return answer;
    }
    const value =
      kind === 'file' ? this.file(name) : kind === 'config' ? this.sources.config?.(name) : this.editorVariable(name);
    if (value !== undefined) return value;
    const written = kind === 'editor' ? name : `${kind}:${name}`;
    throw new GapError(
      'entry',
      `Toolvet has no value for \${${written}} here. Write the value in the entry, or use \${env:NAME}.`,
    );
  }

  private file(name: string): string | undefined {
    if (!this.sources.readsFiles) return undefined;
    try {
      const value = readText(this.besideConfig(name.replace(/^~(?=[/\\])/, () => this.machine.home))).trim();
      this.fromFiles.add(value);
      return value;
    } catch (error) {
      throw new GapError('entry', messageOf(error));
    }
  }

  private pluginVariable(name: string): string | undefined {
    const { file } = this.entry;
    if (name === 'CLAUDE_PROJECT_DIR') return this.client.environment.get(name) ?? file.folder;
    if (name === '/' || name === 'pathSeparator') return file.pluginRoot && pathsOn(this.machine).sep;
    // A plugin needs no manifest, so only this variable may tell that its folder is one.
    const beside = name.endsWith('PLUGIN_ROOT') ? this.besideConfig('.') : undefined;
    return this.pluginFolders()[name] ?? this.client.environment.get(name) ?? beside;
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
      this.sources.folder?.(name) ??
      own.find((folder) => (folder.name ?? pathsOn(this.machine).basename(folder.path)) === name)?.path
    );
  }

  private besideConfig(file: string): string {
    return pathsOn(this.machine).resolve(this.entry.file.path, '..', file);
  }
}

/** Undefined where `fill` needs a value that is not at hand. */
export function ifResolvable<Value>(fill: () => Value): Value | undefined {
  try {
    return fill();
  } catch (error) {
    if (error instanceof GapError && error.kind !== 'limit') return undefined;
    throw error;
  }
}
