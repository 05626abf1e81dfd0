/** For this long the hook waits for a verdict, counted from the start of its process. */
export const DEADLINE_MS = 2000;

/** The hook never says `allow`, which would skip the client's own confirmation. */
export const NO_OBJECTION = '{}';

/** VS Code reads the decision from `hookSpecificOutput`, and Copilot's runtime from the top. */
export function answerText(permissionDecision: 'ask' | 'deny', permissionDecisionReason: string): string {
  const decision = { permissionDecision, permissionDecisionReason };
  return JSON.stringify({ ...decision, hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } });
}

/** `why` is in our own words alone. */
export function uncheckedAnswer(why: string): string {
  return answerText('ask', `Toolvet could not check this call: ${why}.`);
}
