import assert from 'node:assert/strict';
import { standInModel } from './stand-in-model';

describe('the stand-in model', () => {
  it('makes a scripted call in a chat completion, once its tool is offered', async () => {
    const model = await standInModel([{ tool: 'add', input: { a: 1 } }]);
    const ask = async (...names: string[]) => {
      const body = JSON.stringify({
        stream: true,
        tools: names.map((name) => ({ type: 'function', function: { name } })),
      });
      const events = await (await fetch(`${model.url}/v1/chat/completions`, { method: 'POST', body })).text();
      const { delta } = JSON.parse(events.split('\n')[0].replace('data: ', '')).choices[0];
      return delta.content ?? delta.tool_calls[0].function;
    };
    const replies = [await ask(), await ask('mcp_notes_add'), await ask('mcp_notes_add')];
    model.close();
    assert.deepEqual(replies, ['done', { name: 'mcp_notes_add', arguments: '{"a":1}' }, 'done']);
  });
});
