import { contextOf, type ServerAudit } from '../../../core/audit/audit';
import { ruleInfo } from '../../../core/catalogue/catalogue';
import { digestOf } from '../../../core/digest';
import { atLeast } from '../../../core/findings/severity';
import { isJsonArray, isJsonObject, type Json } from '../../../core/json';
import { fingerprintOf, type Item } from '../../../core/listing/item';
import { viewDigestOf } from '../../../core/listing/view';
import { changedThings, hasChanged } from '../../../core/report/status';
import type { PendingChange } from '../../../core/trust/change-finding';
import { namesakeKey } from '../../../core/trust/compare';
import { sinceOf } from '../../../core/trust/record';
import { isQuietRelease } from '../../../core/trust/release-change';
import type { Services } from '../services';
import { definitionsKey } from '../view/locate';
import { isUnguarded, namesInMessage } from '../view/server-traits';
import { reveal } from '../view/tree';
import { SerialTask } from '../workspace/serial-task';

const ANNOUNCED = 'warnings';
/** A server that hangs, or waits for an answer, holds up the warnings of the others no longer than this. */
const BATCH_MS = 5000;
const PROTECT = 'Protect with Guard';

/** A thing to warn of, and a name for it that is the same whichever source found it. */
interface Alarm {
  readonly name: string;
  readonly kind: 'change' | 'cloaking' | 'finding';
  readonly change?: PendingChange;
}

function alarmsOf(server: ServerAudit): Alarm[] {
  const { mask } = contextOf(server);
  const nameOf = (kind: string, item: Item, more: Json = null): string =>
    digestOf([
      kind,
      namesakeKey(item),
      item.kind === 'tool' ? viewDigestOf(item, mask) : fingerprintOf(item),
      more,
    ]).slice(-16);
  const changes = server.changes.filter((change) => change.is !== 'removed' && !isQuietRelease(change));
  const changed = new Set(changes.map(({ item }) => item));
  // A config's findings are underlined as they are typed, and what has no time was known before this window opened.
  const found = server.groups.filter(({ item, severity }) => atLeast(severity, 'high') && sinceOf(item) !== '');
  return [
    // VS Code does not show safety hints, so a change to them is always news.
    ...changes.map((change): Alarm => ({
      kind: 'change',
      change,
      name: nameOf('change', change.item, change.aspects.includes('weaker safety hints')),
    })),
    ...found
      .filter(({ rule }) => rule === 'cloaking')
      .map(({ item }): Alarm => ({ kind: 'cloaking', name: nameOf('cloaking', item) })),
    ...found
      .filter(({ rule }) => !ruleInfo(rule).standsAlone)
      .map(({ item }): Alarm => ({ kind: changed.has(item) ? 'change' : 'finding', name: nameOf('finding', item) })),
  ];
}

function messageOfAlarms(kind: Alarm['kind'], servers: readonly ServerAudit[]): string {
  const [names, several] = [namesInMessage(servers), servers.length > 1];
  if (kind === 'cloaking')
    return `${names} ${several ? 'give' : 'gives'} VS Code other tool descriptions than a scan gets.`;
  if (kind === 'finding')
    return `${names} ${several ? 'have' : 'has'} a high finding. Look at it before your agent uses ${several ? 'them' : 'the server'}.`;
  const changes = servers.flatMap((server) => server.changes);
  const findings = changes.some(({ brings }) => brings.length > 0) ? ', with new findings' : '';
  const team = changes.every((change) => change.teamApproved) ? ', approved by the team' : '';
  return `${names} changed since you last trusted ${several ? 'them' : 'it'}: ${changedThings(changes)}${findings}${team}.`;
}

/** No button approves: that takes reading the diff. */
async function warn(services: Services, kind: Alarm['kind'], servers: readonly ServerAudit[]): Promise<void> {
  const { editor, workspace } = services;
  const unguarded = workspace.window.isTrusted ? servers.filter(isUnguarded) : [];
  const look = kind === 'change' ? 'Review Changes' : 'Show';
  const answer = await editor.notify(
    'warning',
    messageOfAlarms(kind, servers),
    look,
    ...(unguarded.length > 0 ? [PROTECT] : []),
    'Mute',
  );
  if (answer === 'Review Changes')
    await services.run(
      'toolvet.reviewChanges',
      servers.map(({ id }) => id),
    );
  else if (answer === 'Show' && servers[0]) await reveal(services, servers[0]);
  else if (answer === PROTECT)
    await services.run(
      'toolvet.protect',
      unguarded.map(({ id }) => id),
    );
  else if (answer) await editor.changeSetting('toolvet.notifyOfChanges', false);
}

/** Warns once of each change, cloaking and high finding, and once for a whole scan. One that goes and returns is news again. */
export function announceAlarms(services: Services): void {
  const { workspace, editor } = services;
  let announced: Map<string, readonly Json[]> | undefined;
  let patience: NodeJS.Timeout | undefined;
  let isOverdue = false;

  const announce = async (): Promise<void> => {
    if (workspace.scanning.size > 0 && !isOverdue) {
      patience ??= setTimeout(() => {
        isOverdue = true;
        void task.run();
      }, BATCH_MS).unref();
      return;
    }
    clearTimeout(patience);
    [patience, isOverdue] = [undefined, false];
    if (!announced) {
      const stored = await editor.state(ANNOUNCED);
      announced = new Map(
        Object.entries(isJsonObject(stored) ? stored : {}).map(([key, names]) => [
          key,
          isJsonArray(names) ? names : [],
        ]),
      );
    }
    const news = { change: new Set<ServerAudit>(), cloaking: new Set<ServerAudit>(), finding: new Set<ServerAudit>() };
    const before = JSON.stringify([...announced]);
    for (const server of workspace.audit.servers.filter(({ record }) => record)) {
      const [key, alarms] = [definitionsKey(server.id), alarmsOf(server)];
      const earlier = new Set(announced.get(key));
      const isTyped = ({ change }: Alarm): boolean =>
        change?.item.kind === 'config' && workspace.isAsTyped(server.entry?.file.path ?? '');
      for (const alarm of alarms)
        if (!earlier.has(alarm.name) && !isTyped(alarm) && (alarm.kind !== 'change' || hasChanged(server)))
          news[alarm.kind].add(server);
      if (alarms.length > 0)
        announced.set(
          key,
          alarms.map(({ name }) => name),
        );
      else announced.delete(key);
    }
    if (JSON.stringify([...announced]) !== before) await editor.changeState(ANNOUNCED, Object.fromEntries(announced));
    const kind = (['change', 'cloaking', 'finding'] as const).filter((each) => news[each].size > 0);
    for (const each of workspace.window.settings.notifyOfChanges ? kind : [])
      void warn(services, each, [...news[each]]);
  };
  const task = new SerialTask(announce, (error) => workspace.logError(error));
  workspace.onChange(() => task.run());
}
