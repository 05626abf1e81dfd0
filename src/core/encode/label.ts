import { plainText } from './plain';

/**
 * For the editor's notifications, progress, quick picks, status bar and CodeLens, where `[text](command:…)` becomes a
 * live link and `$(name)` an icon.
 */
export function labelText(hostile: string, length = 120): string {
  return plainText(hostile, length).replaceAll('](', '] (').replaceAll('$(', '$ (');
}
