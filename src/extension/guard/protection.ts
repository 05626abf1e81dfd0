import type { Toolvet } from '../toolvet';
import { Watch } from '../watch/watch';
import { RecentCalls } from './calls';
import { registerGuardCommands } from './commands';
import { Guards } from './guards';
import { keepLauncherCurrent } from './launcher';
import { announceRefusals } from './refusals';
import { showGuards } from './rows';

/** The two answers to a tool that changes after a scan: the watch warns of it, and the guard stops it. */
export function registerProtection(toolvet: Toolvet): void {
  const watch = new Watch(toolvet);
  const guards = new Guards(toolvet, (pins) => watch.trustedPins(pins));
  registerGuardCommands(toolvet, watch);
  showGuards(toolvet, guards, new RecentCalls(toolvet, guards));
  announceRefusals(toolvet, guards);
  keepLauncherCurrent(toolvet);
}
