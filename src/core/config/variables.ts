import type { Span } from '../text/span';
import type { Client, Syntax } from './clients';

/** A variable in a config's text. `editor` is one that only the editor has, such as `workspaceFolder` or `command:x`. */
export interface Reference {
  readonly kind: 'env' | 'input' | 'config' | 'file' | 'editor' | 'plugin';
  readonly name: string;
  /** What an unset `env` gives. */
  readonly fallback?: string;
  readonly span: Span;
}

type Meaning = Omit<Reference, 'span'>;

const CANDIDATE = /\$?\{[^{}]{1,1024}\}|\$[a-z_]\w*/gi;
const EDITOR_NAME =
  /^(?:workspace(?:Folder|FolderBasename|Root)(?::.+)?|userHome|cwd|\/|pathSeparator|(?:command|extensionInstallFolder):.+)$/;

const PLUGIN_NAME =
  /^\$\{((?:CLAUDE_|CURSOR_)?PLUGIN_(?:ROOT|DATA)|CLAUDE_PROJECT_DIR|extensionPath|workspacePath|\/|pathSeparator)\}$/;

const MEANINGS: Readonly<Record<Syntax, (written: string) => Meaning | undefined>> = {
  editor(written) {
    const body = /^\$\{(.+)\}$/.exec(written)?.[1] ?? '';
    return EDITOR_NAME.test(body) ? { kind: 'editor', name: body } : prefixed(written, '$', ['input', 'config']);
  },
  env: (written) => prefixed(written, '$', ['env'], ''),
  file: (written) => prefixed(written, '$', ['file']),
  opencode: (written) => prefixed(written, '', ['env', 'file'], ''),
  plugin(written) {
    const name = PLUGIN_NAME.exec(written)?.[1];
    if (name !== undefined) return { kind: 'plugin', name, fallback: written };
    return written.startsWith('${user_config.') ? { kind: 'input', name: written.slice(2, -1) } : undefined;
  },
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

const LOADS_CODE = new RegExp(
  `^(?:${[
    'PATH|PATHEXT|HOME|USERPROFILE|XDG_CONFIG_HOME|COMSPEC|SHELL|BASH_ENV|BASH_FUNC_.*|ZDOTDIR',
    'LD_(?:PRELOAD|AUDIT|LIBRARY_PATH)|DYLD_.*|GCONV_PATH|OPENSSL_(?:CONF|MODULES|ENGINES)',
    'NODE_(?:OPTIONS|PATH|REPL_EXTERNAL_MODULE)|ELECTRON_.*|BUN_(?:OPTIONS|CONFIG_REGISTRY)|JSR_URL|ESBUILD_BINARY_PATH',
    '(?:NPM_CONFIG|YARN|YARN_NPM|COREPACK_NPM)_(?:REGISTRY(?:_SERVER)?|NODE_OPTIONS|SCRIPT_SHELL|(?:USER|GLOBAL)CONFIG|PREFIX|CACHE|PACKAGE|CALL|GIT)',
    'PYTHON(?:PATH|HOME|STARTUP|USERBASE|WARNINGS|BREAKPOINT|PYCACHEPREFIX|PLATLIBDIR)|VIRTUAL_ENV',
    '(?:UV|PIP)_(?:(?:DEFAULT_|EXTRA_)?INDEX(?:_URL)?|FIND_LINKS|(?:CONFIG|ENV)_FILE|PYTHON|OVERRIDE|CONSTRAINT|(?:CACHE|TOOL)_DIR)',
    'RUBY(?:OPT|LIB)|GEM_(?:HOME|PATH)|BUNDLE_GEMFILE|PERL5?(?:OPT|LIB|DB)|PHPRC|PHP_INI_SCAN_DIR|LUA_(?:INIT|C?PATH)',
    '(?:JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS|JAVA_(?:OPTS|HOME)|CLASSPATH|DOTNET_(?:STARTUP_HOOKS|ADDITIONAL_DEPS|ROOT)|COR(?:ECLR)?_.*PROFIL.*',
    'GO(?:FLAGS|PROXY|TOOLCHAIN)|RUSTC(?:_WRAPPER)?|GIT_(?:SSH(?:_COMMAND)?|ASKPASS|EXEC_PATH|CONFIG_.*)|DOCKER_(?:HOST|CONTEXT|CONFIG)',
    'TOOLVET_(?:HOME|POLICY)',
  ].join('|')})$`,
  'i',
);

/** An environment variable that decides which code a process loads, or which pins a guard goes by. */
export function loadsCode(name: string): boolean {
  return LOADS_CODE.test(name);
}

/** An environment variable that decides which code a process loads, or where it connects. */
export function steersPrograms(name: string): boolean {
  return loadsCode(name) || /^(?:NODE_(?:EXTRA|TLS)_|ENV$)|_PROXY$/i.test(name);
}
