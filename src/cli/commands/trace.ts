import { statSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import type { Gap } from '../../core/audit/audit';
import { auditServers } from '../../core/audit/audit-servers';
import { UserError } from '../../core/errors';
import { counted } from '../../core/phrases';
import { Replay } from '../../core/trace/replay';
import { traceFiles, traceFolder } from '../../guard/trace/files';
import { readTrace } from '../../guard/trace/read';
import { LOCKFILE_NAME } from '../../core/trust/lockfile';
import { displayPath } from '../../host/paths';
import { loadScope } from '../../host/policy-files';
import { loadPolicy, teamViewOf } from '../../host/team';
import { today } from '../../host/today';
import { addReportOptions, printReport } from '../report';

export function define(command: Command): void {
  addReportOptions(command)
    .argument('[FILE...]', 'traces, or folders of them (default: all that your guards wrote)')
    .option('--scope <file>', 'judge addresses by this scope (default: that of toolvet.json)')
    .action(async (paths: string[], flags: { scope?: string }) => {
      const folder = process.cwd();
      const team = { folder, policy: loadPolicy(folder), lockfilePath: path.join(folder, LOCKFILE_NAME) };
      const scope = flags.scope === undefined ? team.policy.scope : loadScope(flags.scope);
      const replays = new Map<string, Replay>();
      const gaps: Gap[] = [];
      for (const file of filesIn(paths)) {
        const source = displayPath(folder, path.resolve(file));
        const damaged = await readTrace(file, (record) => {
          const id = JSON.stringify([record.server, record.folder, record.guardId]);
          let replay = replays.get(id);
          if (!replay) replays.set(id, (replay = new Replay({ id, name: record.server, source }, scope)));
          replay.add(record);
        });
        if (damaged > 0)
          gaps.push({
            kind: 'file',
            server: null,
            source,
            reason: `${counted(damaged, 'line')} of it could not be read as a trace.`,
          });
      }
      const states = [...replays.values()].map((replay) => {
        const state = replay.state();
        // A guard does not know its config file, so an ignore holds whichever source it names.
        return { ...state, team: teamViewOf(team, { name: state.name }) };
      });
      const audit = auditServers(states, { today: today(), gaps });
      printReport(command, { audit: { ...audit, unusedIgnores: [] }, threshold: team.policy.threshold });
    });
}

function filesIn(paths: readonly string[]): string[] {
  const isFolder = (name: string): boolean => statSync(name, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const files =
    paths.length === 0 ? traceFiles() : paths.flatMap((name) => (isFolder(name) ? traceFiles(undefined, name) : name));
  if (files.length === 0) throw new UserError(`There are no traces in ${paths.join(', ') || traceFolder()}.`);
  return files;
}
