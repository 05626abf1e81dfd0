/** A launch with every variable resolved. It holds secrets: never show or store it. */
export type Target = StdioTarget | RemoteTarget;

export interface StdioTarget {
  readonly transport: 'stdio';
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
  /** The child's whole environment. */
  readonly env: Readonly<Record<string, string>>;
  /** The secrets that the server is handed, to be masked wherever they come back. */
  readonly secrets: readonly string[];
  /** The environment variables that its entry uses and that are not set. */
  readonly unset?: readonly string[];
}

export interface RemoteTarget {
  readonly transport: 'http' | 'sse';
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly unset?: readonly string[];
  /** The OAuth client to sign in as, where the authorisation server registers none itself. */
  readonly clientId?: string;
  readonly secrets: readonly string[];
}
