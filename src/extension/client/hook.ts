import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { RUNTIME_VARIABLE, SOCKET_VARIABLE } from '../../guard/hook/socket';
import type { HookState } from '../protocol';

/** The oldest that is known to take a hook from an extension. */
const OLDEST_WITH_HOOKS = '1.114';

function privateAddress({ subscriptions }: vscode.ExtensionContext): string {
  if (process.platform === 'win32') return String.raw`\\.\pipe\toolvet-` + randomUUID();
  const folder = mkdtempSync(path.join(tmpdir(), 'toolvet-'));
  subscriptions.push({ dispose: () => rmSync(folder, { recursive: true, force: true }) });
  return path.join(folder, 'hook');
}

/** Hooks, guards and the worker are all started from this process, and so learn where the worker listens. */
export function publishHookSocket(context: vscode.ExtensionContext): void {
  process.env[SOCKET_VARIABLE] = privateAddress(context);
  process.env[RUNTIME_VARIABLE] = process.execPath;
}

export function hookState(): HookState {
  const settings = vscode.workspace.getConfiguration();
  if (!settings.get('toolvet.checkCalls', true)) return 'off';
  if (vscode.version.localeCompare(OLDEST_WITH_HOOKS, 'en', { numeric: true }) < 0) return 'unsupported';
  return ['chat.useHooks', 'chat.plugins.enabled'].every((key) => settings.get(key)) ? 'on' : 'off in the editor';
}
