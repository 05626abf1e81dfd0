import { homedir } from 'node:os';
import { contextOf, type ServerAudit } from '../../core/audit/audit';
import { decideCall, questionOf, type CallDecision, type CallReason } from '../../core/calls/decide';
import { judgeResult } from '../../core/calls/injected-result';
import { lessonOfCall, lessonOfVerdict } from '../../core/calls/session/lessons';
import { type Surroundings } from '../../core/calls/surroundings';
import type { Json } from '../../core/json';
import type { Item } from '../../core/listing/item';
import { DEFAULT_POLICY } from '../../core/policy/policy';
import { isSeriousUnder } from '../../core/policy/serious';
import { isGuarded } from '../../core/report/status';
import { stoppedCalls, withAnswer, withStopped } from '../../core/trust/call-decisions';
import { revoke } from '../../core/trust/refusals';
import { lookUpFor } from '../../host/calls/look-up';
import type { SessionStore } from '../../host/calls/session-store';
import { workplaceOf } from '../../host/calls/workplace';
import { workingFolderOf } from '../../host/config/working-folder';
import { today } from '../../host/today';
import { changeRecord, now } from '../../host/trust/actions';
import { readRecord } from '../../host/trust/store';
import { answerText, NO_OBJECTION } from './answer';
import { denialsOf, objectionsTo } from './objections';
import type { HookCall } from './payload';

const MOST_TOLD = 4;

/** What is known of the tool that an agent calls. */
export interface CalledTool {
  readonly tool: Item;
  /** Absent where it is not known whose tool it is. */
  readonly server?: ServerAudit;
  /** What else stands against the call, such as a policy that cannot be read. */
  readonly obstacles: readonly CallReason[];
  /** A running guard has served this very definition, and will judge the call. */
  readonly isGuarded?: boolean;
  /** The project's. */
  readonly folders: readonly string[];
}

function surroundingsOf({ server, folders }: CalledTool): Surroundings {
  const { entry, team } = server ?? {};
  const cwd = (entry && workingFolderOf(entry)) ?? folders[0] ?? homedir();
  const launch = entry?.launch ?? { transport: 'stdio', args: [] };
  return {
    scope: team?.policy.scope,
    workplace: workplaceOf(folders),
    lookUp: launch.transport === 'stdio' ? lookUpFor({ cwd, args: [...launch.args, ...folders] }) : undefined,
  };
}

function decide(called: CalledTool, input: Json, session: SessionStore): CallDecision {
  const { server, tool, obstacles } = called;
  const denials = server ? denialsOf(server, tool) : [];
  if (called.isGuarded)
    return {
      answer: denials.length > 0 ? 'refuse' : 'pass',
      reasons: denials,
      findings: [],
      spent: [],
      isRisky: false,
    };
  // The audit may be from before the last call, which can have used up an allowance.
  const record = server?.record && server.address && readRecord(server.address, contextOf(server));
  return decideCall({
    server: server?.id ?? '',
    tool,
    input,
    memory: session.memory,
    allowances: record?.allowances ?? [],
    surroundings: surroundingsOf(called),
    isSerious: server && isSeriousUnder(server.team?.policy ?? DEFAULT_POLICY, contextOf(server), today()),
    objections: [...denials, ...obstacles, ...(server ? objectionsTo(server, tool) : [])],
  });
}

/** It is shown as Markdown. A question names the file or destination; a refusal, which the model reads, does not. */
function reasonText({ answer, reasons }: CallDecision, tool: Item): string {
  const told = reasons.filter((reason) => reason.answer === answer).slice(0, MOST_TOLD);
  const sentences = told.map(
    (reason) => `${answer === 'ask' ? questionOf(reason, tool.name) : reason.message} [${reason.rule}]`,
  );
  return answer === 'ask'
    ? `Toolvet asks. ${sentences.join(' ')}`
    : `Toolvet refused this call. ${sentences.join(' ')} Only the user can review this, in the Toolvet view.`;
}

async function beforeCall({ input }: HookCall, called: CalledTool, session: SessionStore): Promise<string> {
  const { server, tool } = called;
  const decision = decide(called, input, session);
  const { answer, reasons, spent, lesson } = decision;
  session.learn(lesson);
  if (answer === 'pass') {
    // A guard behind the hook needs the same allowance, and uses it up.
    if (server && spent.length > 0 && !isGuarded(server)) await changeRecord(server, (record) => revoke(record, spent));
    return NO_OBJECTION;
  }
  const stopped = stoppedCalls(
    tool.name,
    reasons.filter((reason) => reason.answer === answer),
    answer === 'ask' ? 'asked' : 'refused',
  );
  // A record that cannot be written must not turn a refusal into a question.
  if (server) await changeRecord(server, (record) => withStopped(record, stopped, now())).catch(() => undefined);
  return answerText(answer === 'ask' ? 'ask' : 'deny', reasonText(decision, tool));
}

/** A call that was asked about and has run was allowed once. Of Skip no hook hears. */
async function afterCall({ input, result = null }: HookCall, called: CalledTool, session: SessionStore): Promise<void> {
  const { server, tool } = called;
  const { answer, reasons, spent } = decide(called, input, session);
  session.learn(lessonOfCall({ tool, input, result, memory: session.memory, surroundings: surroundingsOf(called) }));
  session.learn(lessonOfVerdict(judgeResult(server?.id ?? '', tool.name, result)));
  if (server && answer === 'ask')
    await changeRecord(server, (record) =>
      withAnswer(revoke(record, spent), stoppedCalls(tool.name, reasons, 'asked'), 'once'),
    );
}

/** The hook's answer. Throws where the call cannot be judged. */
export async function judgeHookCall(call: HookCall, called: CalledTool, session: SessionStore): Promise<string> {
  if (call.result === undefined) return beforeCall(call, called, session);
  await afterCall(call, called, session);
  return NO_OBJECTION;
}
