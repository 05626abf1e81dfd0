import path from 'node:path';
import { scratch } from '../../support/scratch';

const QUIET_SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'workbench.enableExperiments': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': process.env.TOOLVET_THEME,
  'window.dialogStyle': 'custom',
  'workbench.reduceMotion': 'on',
  'editor.cursorBlinking': 'solid',
  'files.autoSave': 'off',
  'git.enabled': false,
  'chat.mcp.gallery.enabled': false,
};

export type Profile = ReturnType<typeof newProfile>;

/** A user who has never run the editor or Toolvet. */
export function newProfile(settings: Record<string, unknown> = {}) {
  const home = scratch({ 'editor/User/settings.json': { ...QUIET_SETTINGS, ...settings } });
  const unset = Object.keys(process.env).filter((name) =>
    /^(?:XDG_(?!RUNTIME)|VSCODE_|ELECTRON_|https?_proxy$)/i.test(name),
  );
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    ...Object.fromEntries(unset.map((name) => [name, undefined])),
    HOME: home,
    USERPROFILE: home,
    TOOLVET_HOME: path.join(home, '.toolvet'),
  };
  return {
    home,
    env,
    args: [`--user-data-dir=${path.join(home, 'editor')}`, `--extensions-dir=${path.join(home, 'extensions')}`],
  };
}
