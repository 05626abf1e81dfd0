/** A launch with every variable resolved. It holds secrets: never show or store it. */
export type Target = StdioTarget | RemoteTarget;

export interface StdioTarget {
  readonly transport: 'stdio';
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string;
  /** The child's whole environment. */
  readonly env: Readonly<Record<string, string>>;
  /** Values that came from inputs, files or secret variables, to be masked if the server echoes them. */
  readonly secrets: readonly string[];
}

export interface RemoteTarget {
  readonly transport: 'http' | 'sse';
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  /** The OAuth client to sign in as, where the authorisation server registers none itself. */
  readonly clientId?: string;
  readonly secrets: readonly string[];
}
