import type { Audit } from '../../../core/audit/audit';
import type { ServerId } from '../../../core/findings/finding';
import { logAudit } from '../../../host/events';
import type { Services } from '../services';
import { SerialTask } from '../workspace/serial-task';
import { SAMPLE_ID } from '../workspace/workspace';

/** Tells the event log of each audit, but not of a config that is being typed or of the walkthrough's sample. */
export function logAudits({ workspace }: Services): void {
  const scanned = new Set<ServerId>();
  let logged: Audit | undefined;
  const log = async (): Promise<void> => {
    if (workspace.unsaved.size > 0 || (logged === workspace.audit && scanned.size === 0)) return;
    logged = workspace.audit;
    const servers = logged.servers.filter(
      ({ id, address }) => address && id !== SAMPLE_ID && !workspace.scanning.has(id),
    );
    const ended = new Set(servers.filter(({ id }) => scanned.delete(id)));
    await logAudit(servers, (server) => ended.has(server));
  };
  const task = new SerialTask(log, (error) => workspace.logError(error));
  workspace.onChange(() => {
    for (const id of workspace.scanning) scanned.add(id);
    return task.run();
  });
}
