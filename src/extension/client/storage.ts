import * as vscode from 'vscode';
import type { Json } from '../../core/json';
import type { Editor } from '../protocol';

type Storage = Pick<
  Editor,
  'setting' | 'changeSetting' | 'state' | 'changeState' | 'secret' | 'changeSecret' | 'secretKeys'
>;

export function storage({ workspaceState, secrets }: vscode.ExtensionContext): Storage {
  const { workspace } = vscode;
  return {
    setting: (key, file) =>
      Promise.resolve(workspace.getConfiguration(undefined, vscode.Uri.file(file)).get<Json>(key)),
    changeSetting: async (key, value) =>
      workspace.getConfiguration().update(key, value, vscode.ConfigurationTarget.Global),
    state: (key) => Promise.resolve(workspaceState.get<Json>(key)),
    changeState: async (key, value) => workspaceState.update(key, value),
    secret: async (key) => secrets.get(key),
    changeSecret: async (key, value) => (value === undefined ? secrets.delete(key) : secrets.store(key, value)),
    secretKeys: async () => secrets.keys(),
  };
}
