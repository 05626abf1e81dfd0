import type { Command } from 'commander';
import { toolNamed } from '../../core/calls/tool-use';
import { uncheckedAnswer } from '../../guard/hook/answer';
import { judgeHookCall, type CalledTool } from '../../guard/hook/judge';
import { faultReason } from '../../guard/hook/objections';
import type { HookCall } from '../../guard/hook/payload';
import { recordedTool } from '../../guard/hook/recorded-tool';
import { runHook } from '../../guard/hook/run';
import { SessionStore } from '../../host/calls/session-store';
import { recordedAudit } from '../scan/recorded-audit';

async function calledTool({ id, folder }: HookCall): Promise<Omit<CalledTool, 'folders'>> {
  try {
    if (folder !== undefined) process.chdir(folder);
    return recordedTool(id, (await recordedAudit({ user: true })).servers);
  } catch (error) {
    return { tool: toolNamed(id), obstacles: [faultReason(error)] };
  }
}

async function judgeByRecords(call: HookCall): Promise<string> {
  const called = { ...(await calledTool(call)), folders: [process.cwd()] };
  return judgeHookCall(call, called, new SessionStore(call.session)).catch(() => uncheckedAnswer('judging it failed'));
}

export function define(command: Command): void {
  command.action(() => runHook(judgeByRecords));
}
