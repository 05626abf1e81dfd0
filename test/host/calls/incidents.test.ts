import assert from 'node:assert/strict';
import { decideCall } from '../../../src/core/calls/decide';
import { judgeResult } from '../../../src/core/calls/injected-result';
import { maskSecrets } from '../../../src/core/calls/secret-in-result';
import { lessonOfCall, lessonOfVerdict } from '../../../src/core/calls/session/lessons';
import { itemOf } from '../../../src/core/listing/item';
import { lookUpFor } from '../../../src/host/calls/look-up';
import { SessionStore } from '../../../src/host/calls/session-store';
import { workplaceOf } from '../../../src/host/calls/workplace';
import { definitionOf } from '../../support/call-tools';
import { INCIDENTS, PROJECT_FILES } from '../../support/incidents';
import { scratch, writeFiles } from '../../support/scratch';
import { useScratchHome } from './home';

describe('incidents, with a real disk and a store for each server', () => {
  const home = useScratchHome();

  for (const { title, files, steps } of INCIDENTS) {
    it(title, () => {
      const cwd = scratch(PROJECT_FILES);
      for (const [name, content] of Object.entries(files ?? {}))
        writeFiles(name.startsWith('~/') ? home() : cwd, { [name.replace('~/', '')]: content });
      const surroundings = { lookUp: lookUpFor({ cwd, args: [] }), workplace: workplaceOf([cwd]) };
      const stores = new Map(steps.map(({ server }) => [server, new SessionStore(title)]));

      steps.forEach(({ server, arguments: input, expected, rule, ...step }, index) => {
        const store = stores.get(server)!;
        const call = { server, tool: itemOf('tool', definitionOf(step.tool)), input, surroundings };
        const { answer, reasons, lesson } = decideCall({ ...call, memory: store.memory, allowances: [] });
        assert.deepEqual([answer, reasons[0]?.rule], [expected, rule], `step ${index + 1}`);
        store.learn(lesson);
        if (answer !== 'pass' && !step.isApproved) return;

        const result = { content: [{ type: 'text', text: step.result ?? 'Done.' }] };
        store.learn(lessonOfCall({ ...call, result, memory: store.memory }));
        store.learn(lessonOfVerdict(judgeResult(server, step.tool, result)));
        const { masked } = maskSecrets(result);
        if (!step.masked) assert.equal(masked, result);
        for (const secret of step.masked ?? []) assert.ok(!JSON.stringify(masked).includes(secret));
      });
    });
  }
});
