import assert from 'node:assert/strict';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Editor, WindowState } from '../../src/extension/protocol';
import { problemsOf } from '../../src/extension/worker/view/problems';
import { quickFixesAt } from '../../src/extension/worker/view/quick-fixes';
import { closeGuards, project } from '../support/guard';
import { writeFiles } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { actAs, newStorage, openWindow } from '../support/window';

export const CONFIG = '.vscode/mcp.json';
export const configOf = (servers: object, more = {}) => ({ [CONFIG]: { servers, ...more } });

const endings: (() => unknown)[] = [];

/** For `afterEach`. An error that was shown to the user, and that the test did not take, fails it. */
export async function closeWindows() {
  await closeGuards();
  for (const end of endings.splice(0).reverse()) await end();
}

/** A new user's window on a new project. */
export async function open(
  files: Record<string, unknown>,
  answers: Partial<Editor> = {},
  state: Partial<WindowState> = {},
) {
  const here = project(files);
  const undo = actAs(here.home, here.cwd);
  const window = await openWindow(here.cwd, newStorage(), answers, state);
  endings.push(async () => {
    await window.close();
    undo();
    assert.deepEqual(window.shown.errors, []);
  });
  const problems = () => problemsOf(window.workspace).map(({ view }) => view);
  return {
    ...window,
    here,
    problems,
    file: (name: string) => path.join(here.cwd, name),
    async write(more: Record<string, unknown>) {
      writeFiles(here.cwd, more);
      await window.workspace.reread();
    },
    pending: (name: string) => window.server(name).changes.map(({ item, is }) => `${item.name} ${is}`),
    /** The notifications since the last call. */
    async notices() {
      await window.workspace.refresh();
      await setImmediate();
      return window.shown.notices.splice(0);
    },
    fixes(rule: string) {
      const { document, region } = problems().find((problem) => problem.rule?.id === rule)!;
      return quickFixesAt(window.services, document, region);
    },
  };
}

/** The same, with one server, "shop", that has been scanned. */
export async function scanned(tools: unknown[], answers: Partial<Editor> = {}) {
  const shop = scriptedServer({ tools });
  const window = await open(configOf({ shop: shop.entry }), answers);
  await window.run('rescanAll');
  const release = (next: unknown[]) => (shop.change({ tools: next }), window.run('rescanAll'));
  return { ...window, shop, release };
}
