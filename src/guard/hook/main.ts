import { uncheckedAnswer } from './answer';
import { runHook } from './run';

// The hook inside the editor. It is bundled on its own, as dist/hook.js, and holds no rules, so that it starts at once.

void runHook(() => Promise.resolve(uncheckedAnswer('the extension did not answer')));
