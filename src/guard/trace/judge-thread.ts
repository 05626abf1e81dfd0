// The other end of result-judge.ts. It is bundled on its own, as dist/judge.js.
import { parentPort } from 'node:worker_threads';
import { judgeResult } from '../../core/calls/injected-result';
import type { ResultToJudge } from './result-judge';

parentPort?.on('message', ({ server, name, sent }: ResultToJudge) => {
  const { findings, clear } = judgeResult(server, name, sent);
  // The other end still has the result itself.
  const bare = findings.map((finding) => ({ ...finding, item: { ...finding.item, definition: null } }));
  parentPort?.postMessage({ findings: bare, clear });
});
