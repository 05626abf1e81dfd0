import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Json, JsonObject } from '../../src/core/json';
import type {
  CommandArgument,
  Editor,
  ProblemView,
  RowView,
  TextEdit,
  WindowState,
} from '../../src/extension/protocol';
import { createServices } from '../../src/extension/worker/create';
import { lensesIn } from '../../src/extension/worker/view/lenses';
import { rowsUnder } from '../../src/extension/worker/view/tree';
import { ROOT } from './cli';

/** What a window keeps across a reload. */
export const newStorage = () => ({ state: new Map<string, Json>(), secrets: new Map<string, string>() });

export function edit(file: string, edits: readonly TextEdit[]) {
  let text = readFileSync(file, 'utf8');
  const offsetOf = (line: number, column: number) => text.split(/(?<=\n)/, line - 1).join('').length + column - 1;
  const spans = edits.map(({ region: at, text }) => ({
    start: offsetOf(at.startLine, at.startColumn),
    end: offsetOf(at.endLine, at.endColumn),
    text,
  }));
  for (const span of spans.reverse().sort((a, b) => b.start - a.start))
    text = text.slice(0, span.start) + span.text + text.slice(span.end);
  writeFileSync(file, text);
}

/**
 * The extension's worker in this process, for a user who agrees to every dialog. The worker knows nothing of VS Code: the
 * editor suites test the client that stands here.
 */
export async function openWindow(
  folder: string,
  storage = newStorage(),
  answers: Partial<Editor> = {},
  state: Partial<WindowState> = {},
) {
  const shown = { notices: [] as string[], errors: [] as string[], problems: [] as readonly ProblemView[], page: '' };
  const keep =
    <Value>(map: Map<string, Value>) =>
    (key: string, value?: Value) =>
      value === undefined ? map.delete(key) : map.set(key, value);
  const own: Record<string, (...args: never[]) => unknown> = {
    notify: (level: string, message: string) => void (level === 'error' ? shown.errors : shown.notices).push(message),
    log: (level: string, text: string) => level === 'error' && shown.errors.push(text),
    confirm: (_message: string, _detail: string, first: string) => first,
    open: (document: string) => void (shown.page = document),
    openDiff: (_before: string, after: string) => void (shown.page = after),
    showProblems: (problems: ProblemView[]) => void (shown.problems = problems),
    textOf: (file: string) => readFileSync(file, 'utf8'),
    edit: (files: { file: string; edits: TextEdit[] }[]) => (files.forEach(({ file, edits }) => edit(file, edits)), []),
    state: (key: string) => storage.state.get(key),
    changeState: keep(storage.state),
    secret: (key: string) => storage.secrets.get(key),
    changeSecret: keep(storage.secrets),
    ...answers,
  };
  const editor = new Proxy({} as Editor, {
    get:
      (_, name: string) =>
      async (...args: never[]) =>
        own[name]?.(...args),
  });
  const services = createServices(editor, {
    folders: [{ name: 'project', path: folder }],
    profileConfig: path.join(folder, 'no-profile/mcp.json'),
    isTrusted: true,
    hook: 'off',
    settings: {
      timeoutSeconds: 30,
      userConfigs: false,
      notifyOfChanges: true,
      notifyOfRefusals: true,
      jira: { site: '', project: '', email: '', issueType: '' },
    },
    app: { name: 'test', version: '1.139.1', language: 'en' },
    extension: { id: 'toolvet.toolvet', bundles: path.join(ROOT, 'dist') },
    ...state,
  });
  const { workspace, watch } = services;
  await workspace.reread();
  const rows = async (depth = 3, parent?: string, indent = ''): Promise<(RowView & { line: string })[]> => {
    const all = [];
    for (const row of depth > 0 ? await rowsUnder(services, parent) : [])
      all.push(
        { ...row, line: `${indent}${row.label}${row.description && ` | ${row.description}`}` },
        ...(await rows(depth - 1, row.token, `${indent}  `)),
      );
    return all;
  };
  const run = (command: string, argument?: CommandArgument) => services.run(`toolvet.${command}`, argument);
  return {
    services,
    workspace,
    shown,
    storage,
    rows,
    run,
    server: (name: string) => workspace.audit.servers.find((server) => server.name === name)!,
    tree: async (depth?: number) => (await rows(depth)).map(({ line }) => line),
    /** Runs a command on the first row whose line matches; by default the one of a click. */
    async onRow(line: RegExp, command?: string) {
      const all = await rows(4);
      const row = all.find((each) => line.test(each.line));
      if (!row) throw new Error(`No row is like ${line}:\n${all.map((each) => each.line).join('\n')}`);
      await services.run(command ? `toolvet.${command}` : row.command!, { token: row.token });
    },
    pageText: async () => (await services.pages.write(shown.page)).text,
    /** Clicks the first lens of the open page whose title matches. */
    async clickLens(title = /./, document = shown.page) {
      const { command, argument } = (await lensesIn(services, document)).find((lens) => title.test(lens.title))!;
      await services.run(command, argument);
    },
    /** VS Code gets these tools, by the key of their server. */
    async hold(
      servers: Record<string, { name: string; description?: string; inputSchema?: object }[]>,
      isCached = false,
    ) {
      const tools = Object.entries(servers).flatMap(([key, each]) =>
        each.map(({ name, description = '<empty>', inputSchema }) => ({
          id: `mcp_${key.slice(0, 3)}_own_${name}`,
          reference: `${key}/${name}`,
          description,
          inputSchema: inputSchema as JsonObject,
        })),
      );
      watch.take(tools, { isFirst: true, isLast: true, isCached });
      await watch.settled();
    },
    async close() {
      await watch.settled();
      await workspace.dispose();
    },
  };
}

export type TestWindow = Awaited<ReturnType<typeof openWindow>>;

/** Makes `home` this process's home and `folder` its working folder. The result undoes that. */
export function actAs(home: string, folder: string) {
  const [before, cwd] = [{ HOME: process.env.HOME, TOOLVET_HOME: process.env.TOOLVET_HOME }, process.cwd()];
  Object.assign(process.env, { HOME: home, TOOLVET_HOME: path.join(home, '.toolvet') });
  process.chdir(folder);
  return () => {
    process.chdir(cwd);
    for (const [name, value] of Object.entries(before)) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  };
}
