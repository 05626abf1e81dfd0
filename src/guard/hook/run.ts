import { text } from 'node:stream/consumers';
import { DEADLINE_MS, NO_OBJECTION, uncheckedAnswer } from './answer';
import { readHookCall, type HookCall } from './payload';
import { askEditor, connectToEditor } from './socket';

async function answer(withoutEditor: (call: HookCall) => Promise<string>): Promise<string> {
  const payload = await text(process.stdin);
  const call = readHookCall(payload);
  if (!call) return NO_OBJECTION;
  const editor = connectToEditor();
  return editor ? askEditor(editor, payload).catch(() => withoutEditor(call)) : withoutEditor(call);
}

/** Answers the hook on standard input, and ends the process. It never fails, since an agent runs the call if it does. */
export async function runHook(withoutEditor: (call: HookCall) => Promise<string>): Promise<void> {
  const late = new Promise<string>((resolve) =>
    setTimeout(
      resolve,
      DEADLINE_MS - performance.now(),
      uncheckedAnswer(`it took more than ${DEADLINE_MS / 1000} seconds`),
    ),
  );
  const answered = answer(withoutEditor).catch(() => uncheckedAnswer('the hook’s input could not be read'));
  process.stdout.write(`${await Promise.race([answered, late])}\n`, () => process.exit(0));
}
