import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readHookCall } from '../../src/guard/hook/payload';
import { fuzzOptions } from '../support/fuzz';

describe('a hook’s payload', () => {
  it('gives the same call in either agent’s spelling, whatever its input holds', () => {
    const input = fc.dictionary(fc.constantFrom('tool_name', 'toolResult', 'cwd', 'a'), fc.jsonValue({ maxDepth: 2 }));
    fc.assert(
      fc.property(fc.string(), input, (name, given) => {
        const [id, expected] = [`mcp_${name}`, JSON.parse(JSON.stringify(given))];
        const payloads = [
          { hook_event_name: 'PreToolUse', session_id: 's', tool_name: id, tool_input: given },
          { sessionId: 's', toolName: id, toolArgs: JSON.stringify(given) },
        ];
        for (const payload of payloads)
          assert.deepEqual(readHookCall(JSON.stringify(payload)), {
            id,
            input: expected,
            session: 's',
            folder: undefined,
            result: undefined,
          });
      }),
      fuzzOptions,
    );
  });
});
