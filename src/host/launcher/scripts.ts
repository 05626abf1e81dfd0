import path from 'node:path';

/** What a launcher starts. */
export interface LauncherTarget {
  /** The user's home. */
  readonly home: string;
  /** Node, or an editor that can act as Node. */
  readonly runtime: string;
  /** The name of a folder in `~/.toolvet/lib`. */
  readonly build: string;
}

export const ENTRY_POINT = 'start.js';

/** They decide how the runtime behaves, but the client set them for the server: the launcher puts them aside. */
const SET_ASIDE = ['ELECTRON_RUN_AS_NODE', 'NODE_OPTIONS'];
const KEPT = 'TOOLVET_KEPT_';
const NOTICE = 'Starts the Toolvet command line. The editor extension rewrites this file.';

export const ENTRY_POINT_TEXT = `// Puts back what the launcher set aside, so that a server gets the environment that its client gave.
for (const name of ${JSON.stringify(SET_ASIDE)}) {
  const kept = process.env['${KEPT}' + name];
  if (kept === undefined) delete process.env[name];
  else process.env[name] = kept;
}
require('./cli.js');
`;

function shellWord(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** `shell` is the interpreter's line. An entry may give its server another HOME, so the paths are written out. */
export function posixScript({ home, runtime, build }: LauncherTarget, shell: string): string {
  const folder = path.posix.join(home, '.toolvet');
  return [
    `#!${shell}`,
    `# ${NOTICE}`,
    ...SET_ASIDE.map((name) => `[ -z "\${${name}+set}" ] || export ${KEPT}${name}="$${name}"`),
    `unset ${SET_ASIDE.join(' ')}`,
    `[ -n "$TOOLVET_HOME" ] || export TOOLVET_HOME=${shellWord(folder)}`,
    `TOOLVET_RUNTIME=${shellWord(runtime)}`,
    '[ -x "$TOOLVET_RUNTIME" ] || TOOLVET_RUNTIME=node',
    `ELECTRON_RUN_AS_NODE=1 exec "$TOOLVET_RUNTIME" ${shellWord(path.posix.join(folder, 'lib', build, ENTRY_POINT))} "$@"`,
    '',
  ].join('\n');
}

/** cmd reads a script in the console's code page, so paths start from the script's own where they can. */
export function windowsScript({ home, runtime, build }: LauncherTarget): string {
  const fromHome = path.win32.relative(home, runtime);
  const isAtHome = !fromHome.startsWith('..') && !path.win32.isAbsolute(fromHome);
  const written = (isAtHome ? '%~dp0..\\..\\' : '') + (isAtHome ? fromHome : runtime).replaceAll('%', '%%');
  return [
    '@echo off',
    `rem ${NOTICE}`,
    // Without its own input, chcp would swallow the client's first message.
    ...(/[^ -~]/.test(written) ? ['"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul'] : []),
    'setlocal EnableDelayedExpansion',
    ...SET_ASIDE.flatMap((name) => [`set "${KEPT}${name}=!${name}!"`, `set "${name}="`]),
    'setlocal DisableDelayedExpansion',
    'set "ELECTRON_RUN_AS_NODE=1"',
    'if not defined TOOLVET_HOME set "TOOLVET_HOME=%~dp0.."',
    `set "TOOLVET_RUNTIME=${written}"`,
    'if not exist "%TOOLVET_RUNTIME%" set "TOOLVET_RUNTIME=node"',
    // One line, since cmd reads on from the file afterwards, and by then it may have been replaced.
    `"%TOOLVET_RUNTIME%" "%~dp0..\\lib\\${build}\\${ENTRY_POINT}" %* & call exit /b %%errorlevel%%`,
    '',
  ].join('\r\n');
}
