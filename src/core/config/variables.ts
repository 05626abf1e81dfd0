import type { Span } from '../text/span';
import type { Client, Syntax } from './clients';

/** A variable in a config's text. `editor` is one that only the editor has, such as `workspaceFolder` or `command:x`. */
export interface Reference {
  readonly kind: 'env' | 'input' | 'config' | 'file' | 'editor';
  readonly name: string;
  /** What an unset `env` gives. */
  readonly fallback?: string;
  readonly span: Span;
}

type Meaning = Omit<Reference, 'span'>;

const CANDIDATE = /\$?\{[^{}]{1,1024}\}|\$[a-z_]\w*/gi;
const EDITOR_NAME =
  /^(?:workspace(?:Folder|FolderBasename|Root)(?::.+)?|userHome|cwd|\/|pathSeparator|(?:command|extensionInstallFolder):.+)$/;

const MEANINGS: Readonly<Record<Syntax, (written: string) => Meaning | undefined>> = {
  editor(written) {
    const body = /^\$\{(.+)\}$/.exec(written)?.[1] ?? '';
    return EDITOR_NAME.test(body) ? { kind: 'editor', name: body } : prefixed(written, '$', ['input', 'config']);
  },
  env: (written) => prefixed(written, '$', ['env'], ''),
  file: (written) => prefixed(written, '$', ['file']),
  opencode: (written) => prefixed(written, '', ['env', 'file'], ''),
  braced(written) {
    const [, name, fallback = written] = /^\$\{([a-z_]\w*)(?::-(.*))?\}$/i.exec(written) ?? [];
    return name === undefined ? undefined : { kind: 'env', name, fallback };
  },
  bare: (written) => (/^\$\w/.test(written) ? { kind: 'env', name: written.slice(1), fallback: written } : undefined),
};

function prefixed(
  written: string,
  sign: string,
  kinds: readonly Meaning['kind'][],
  fallback?: string,
): Meaning | undefined {
  const kind = kinds.find((candidate) => written.startsWith(`${sign}{${candidate}:`));
  return kind && { kind, name: written.slice(written.indexOf(':') + 1, -1), fallback };
}

/** The variables that `client` would substitute. Any other syntax is plain text to it. */
export function referencesIn(text: string, client: Client): Reference[] {
  const references: Reference[] = [];
  for (const { 0: written, index: start } of text.matchAll(CANDIDATE)) {
    const meaning = client.syntax.map((syntax) => MEANINGS[syntax](written)).find(Boolean);
    if (meaning) references.push({ ...meaning, span: { start, end: start + written.length } });
  }
  return references;
}

/** Each way to write an environment variable for `client`. */
export function envReferences(client: Client, name: string): string[] {
  const forms: Partial<Record<Syntax, string>> = {
    env: `\${env:${name}}`,
    braced: `\${${name}}`,
    bare: `$${name}`,
    opencode: `{env:${name}}`,
  };
  return client.syntax.flatMap((syntax) => forms[syntax] ?? []);
}

/** Each way to write the user's home for `client`, the most portable first. */
export function homeReferences(client: Client, variables: readonly string[] = ['HOME', 'USERPROFILE']): string[] {
  return [
    ...(client.syntax.includes('editor') ? ['${userHome}'] : []),
    ...variables.flatMap((name) => envReferences(client, name)),
  ];
}

/** An environment variable that decides which code a process loads, or where it connects. */
export function steersPrograms(name: string): boolean {
  return /^(?:NODE_(?:OPTIONS|PATH|EXTRA_|TLS_)|LD_|DYLD_|ELECTRON_|BASH_|(?:TOOLVET_HOME|(?:PYTHON)?PATH|HOME|ENV)$)|_PROXY$/i.test(
    name,
  );
}
