import type { ServerId } from '../findings/finding';
import type { Json, JsonObject, JsonPath } from '../json';
import type { Span } from '../text/span';
import type { ClientId } from './clients';
import type { ServerList } from './server-lists';

export type Transport = 'stdio' | 'http' | 'sse';

/** As written, with no variable resolved. */
export interface StdioLaunch {
  readonly transport: 'stdio';
  readonly command: string;
  readonly args: readonly string[];
  /** `null` unsets a variable. */
  readonly env: Readonly<Record<string, string | null>>;
  readonly cwd?: string;
  readonly envFile?: string;
}

export interface RemoteLaunch {
  readonly transport: 'http' | 'sse';
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly envHeaders?: readonly EnvHeader[];
}

/** A header whose value is `prefix` plus a variable of the client's own environment. */
export interface EnvHeader {
  readonly name: string;
  readonly variable: string;
  readonly prefix: string;
}

export type Launch = StdioLaunch | RemoteLaunch;

/** Text of an entry, with where it stands: from `offset` on, in the value at `path` of the entry's `raw`. */
export interface Word {
  readonly text: string;
  readonly path: JsonPath;
  readonly offset: number;
}

export interface NamedWord extends Word {
  readonly name: string;
}

/** A launch whose every part knows its place in the entry. */
export interface WrittenLaunch {
  readonly transport: Transport;
  /** The command and its arguments, or the URL alone. */
  readonly words: readonly Word[];
  readonly env: readonly NamedWord[];
  readonly unset: readonly string[];
  readonly cwd?: Word;
  readonly envFile?: Word;
  readonly headers: readonly NamedWord[];
  readonly envHeaders: readonly EnvHeader[];
  /** What a client may also run or contact but a scan never does, such as `headersHelper` or an imitated guard. */
  readonly extras: readonly NamedWord[];
  /** A command that prints headers, under any client's key. */
  readonly headersHelper?: Word;
}

/** A `${input:id}` that the file declares. */
export interface InputDeclaration {
  readonly id: string;
  readonly type: 'promptString' | 'pickString' | 'command';
  readonly description?: string;
  readonly default?: string;
  readonly password: boolean;
  readonly options: readonly string[];
  /** The editor command of a `command` input, and its arguments. */
  readonly runs?: JsonObject;
}

/** How an entry is wrapped by `toolvet guard`. */
export interface GuardWrapping {
  readonly name: string;
  readonly id?: string;
  readonly observe: boolean;
  /** As written, with no variable resolved. */
  readonly lockfile?: string;
  readonly scope?: string;
  readonly policy?: string;
  /** The command is Toolvet's own launcher, a bare `toolvet` or the running CLI, not some other file of that name. */
  readonly genuine: boolean;
}

/** Where a config file is, which decides how its variables resolve. */
export interface ConfigLocation {
  /** Absolute. */
  readonly path: string;
  readonly level: 'project' | 'user';
  /** What `${workspaceFolder}` means, and where servers start by default. */
  readonly folder?: string;
  /** Set where the place tells the client better than the file's name does. */
  readonly client?: ClientId;
  /** It stands above the project and outside its repository. It is checked, but is not for the team to pin. */
  readonly isPersonal?: boolean;
  /** The folder of the plugin that it belongs to. */
  readonly pluginRoot?: string;
}

export interface ServerEntry {
  readonly id: ServerId;
  /** Hostile. Unique within its file. */
  readonly name: string;
  readonly file: ConfigLocation;
  /** The row of the client table whose rules apply. */
  readonly client: ClientId;
  /** From the file's root to `raw`. */
  readonly path: JsonPath;
  readonly raw: JsonObject;
  /** The server's own launch, seen through a guard if there is one. */
  readonly launch: Launch;
  readonly written: WrittenLaunch;
  readonly guard?: GuardWrapping;
  /** Its client would not start it. */
  readonly disabled: boolean;
  readonly autoApproved: 'all' | readonly string[];
  readonly inputs: readonly InputDeclaration[];
  /** From the file's root to the object that holds, or would hold, `inputs`. */
  readonly inputsHolder: JsonPath;
  /** The folders of a `.code-workspace` file, as written. */
  readonly folders: readonly { readonly name?: string; readonly path: string }[];
  /** What the file sets, outside the entry, about this server's reach. */
  readonly fileSettings: JsonObject;
  /** The variables that load code, of the env files that it is started with. The host reads them. Hostile. */
  readonly codeVariables?: Readonly<Record<string, string>>;
  /** The environment variables that it uses and that are not set. The host looks them up. Hostile. */
  readonly unsetVariables?: readonly string[];
  /** The lists of allowed and denied servers that a client which reads it goes by. The host reads them. */
  readonly lists?: readonly ServerList[];
  /** The source of a list that bars the server itself, whether or not a guard hides it from that list. */
  readonly barred?: string;
  /** The server's key, in the file's text. */
  readonly nameSpan: Span;
}

/** Something that kept the file, or one entry, from being read. It is a gap unless `harmless`. */
export interface ConfigProblem {
  readonly message: string;
  readonly span: Span;
  readonly server?: string;
  /** The folder that the server is for, in a file that serves many. */
  readonly project?: string;
  readonly harmless?: boolean;
}

/** The commands, word by word, that start the Toolvet that is running now. */
export type OwnCommands = readonly (readonly string[])[];

export interface ConfigFile {
  /** What it was read with, and must be read with again after an edit. */
  readonly ownCommands: OwnCommands;
  readonly location: ConfigLocation;
  readonly text: string;
  readonly root: Json;
  readonly servers: readonly ServerEntry[];
  readonly problems: readonly ConfigProblem[];
  /** The text of the key or value at `path` from the root, narrowed to `span` of that string, allowing for escapes. */
  locate(path: JsonPath, part?: { readonly inKey?: boolean; readonly span?: Span }): Span;
}
