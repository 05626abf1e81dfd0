import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyEdits } from 'jsonc-parser';
import { unwrapEdits, wrapEdits } from '../../../src/core/config/edits/guard-wrapping';
import { fuzzOptions } from '../../support/fuzz';
import { onlyServer, read } from './examples';

const word = fc.constantFrom('-v', 'a b', '%TEMP%', 'C:\\docs\\', '# no comment', '] , [', 'é "q" &', '');
const layout = fc.record({
  form: fc.constantFrom('table', 'dotted', 'inline'),
  newline: fc.constantFrom('\n', '\r\n'),
  indent: fc.constantFrom('', '  '),
  comment: fc.constantFrom('', ' # a, "b" ]'),
  isTall: fc.boolean(),
  isReversed: fc.boolean(),
});

describe('guarding an entry of Codex', () => {
  it('keeps its launch, and is undone to the byte, however the TOML is laid out', () => {
    fc.assert(
      fc.property(fc.option(fc.array(word, { maxLength: 4 })), fc.boolean(), layout, (args, hasEnv, style) => {
        const { form, newline, indent, comment, isTall, isReversed } = style;
        const words = args?.map((text) => JSON.stringify(text));
        const list =
          isTall && form !== 'inline'
            ? `[${words?.map((each) => `${comment}${newline}  ${each},`).join('')}${newline}]`
            : `[${words?.join(', ')}]`;
        const members = [
          "command = 'notes'",
          ...(args ? [`args = ${list}`] : []),
          ...(hasEnv ? ['env = { A = "1" }'] : []),
        ];
        if (isReversed) members.reverse();
        const lines = {
          table: ['[mcp_servers.notes]', ...members],
          dotted: ['[mcp_servers]', ...members.map((member) => `notes.${member}`)],
          inline: ['[mcp_servers]', `notes = { ${members.join(', ')} }`],
        }[form];
        const original = lines.map((line) => indent + line + comment + newline).join('');
        const fileOf = (text: string) => read(text, '.codex/config.toml');
        const after = (text: string, rewrite: typeof wrapEdits) => {
          const result = rewrite(fileOf(text), onlyServer(fileOf(text)), { plainCommand: 'toolvet' });
          assert.ok('edits' in result, text);
          return applyEdits(text, [...result.edits]);
        };
        const guarded = after(original, wrapEdits);
        assert.deepEqual(onlyServer(fileOf(guarded)).launch, onlyServer(fileOf(original)).launch);
        assert.equal(after(guarded, unwrapEdits), original);
      }),
      fuzzOptions,
    );
  });
});
