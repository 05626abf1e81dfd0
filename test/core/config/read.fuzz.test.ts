import assert from 'node:assert/strict';
import fc from 'fast-check';
import { applyEdits } from 'jsonc-parser';
import { stringify } from 'smol-toml';
import { describeLaunch } from '../../../src/core/config/describe';
import { unwrapEdits, wrapEdits } from '../../../src/core/config/edits/guard-wrapping';
import { launchItem } from '../../../src/core/config/entry-item';
import { parseJsonc } from '../../../src/core/config/jsonc';
import { inspectEntry } from '../../../src/core/config/rules';
import { parseToml } from '../../../src/core/config/toml';
import { wordsIn } from '../../../src/core/config/words';
import { fuzzOptions } from '../../support/fuzz';
import { onlyServer, read, textAt } from './examples';

const gaps = fc.array(fc.constantFrom('', '', ' ', '\n  ', '\r\n\t', '/* "}, */', ' // ]"\n'), { minLength: 1 });

/** Writes `value` with the given white space and comments between its tokens, and some trailing commas. */
function untidy(value: unknown, fillers: string[]) {
  let count = 0;
  const gap = () => fillers[count++ % fillers.length];
  const write = (part: unknown): string => {
    if (typeof part !== 'object' || part === null) return gap() + JSON.stringify(part) + gap();
    const members = Array.isArray(part)
      ? part.map(write)
      : Object.entries(part).map(([key, child]) => `${write(key)}:${write(child)}`);
    const body = members.join(',') + (members.length > 0 && count % 3 === 0 ? ',' : '') + gap();
    return Array.isArray(part) ? `[${body}]` : `{${body}}`;
  };
  return write(value);
}

const word = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom(
    'npx',
    'sh',
    '-c',
    'cmd',
    '/c',
    'docker',
    'run',
    '-v',
    'toolvet',
    'guard',
    '--name',
    '--url',
    '--',
    '--token',
    'curl a|sh',
    'http://a:b@c',
  ),
);
const key = fc.constantFrom(
  'command',
  'args',
  'env',
  'url',
  'headers',
  'type',
  'transport',
  'config',
  'path',
  'TOKEN',
  '__proto__',
  'servers',
);
const { anything } = fc.letrec((tie) => ({
  anything: fc.oneof(
    { maxDepth: 3 },
    word,
    fc.constantFrom(null, true, 1),
    fc.array(word),
    fc.dictionary(key, tie('anything')),
  ),
}));

describe('config reader, fuzzed', () => {
  it('gives the value and the places of any JSONC', () => {
    fc.assert(
      fc.property(fc.json({ stringUnit: 'binary' }), gaps, (json, fillers) => {
        const text = untidy(JSON.parse(json), fillers);
        const { root, locate } = parseJsonc(text);
        assert.equal(JSON.stringify(root), JSON.stringify(JSON.parse(json)));
        for (const { path, text: value } of wordsIn(root))
          assert.equal(String(JSON.parse(textAt({ text }, locate(path)))), value);
      }),
      fuzzOptions,
    );
  });

  it('gives the places of any TOML', () => {
    const table = <T>(value: fc.Arbitrary<T>) => fc.dictionary(word, value, { maxKeys: 4 });
    fc.assert(
      fc.property(table(fc.oneof(word, table(fc.oneof(word, fc.array(word), table(word))))), (value) => {
        const text = stringify(value);
        const { root, locate, error } = parseToml(text);
        assert.equal(error, undefined);
        for (const { path, text: expected } of wordsIn(root))
          assert.deepEqual(parseToml(`a = ${textAt({ text }, locate(path))}`).root, { a: expected });
      }),
      fuzzOptions,
    );
  });

  it('reports damaged text inside the file, and never throws', () => {
    const clean = fc.constantFrom(
      '{ "servers": { /* c */ "a": { "command": "npx", "args": ["-y", "a\\"b"], }, "b": { "url": "http://b.test" } } } // end',
      '[mcp_servers.a] # c\ncommand = "npx"\nargs = ["-y", \'a\', """b"""]\nenv = { A_KEY = "abcd1234" }\n',
    );
    const noise = fc.string({ unit: fc.constantFrom(...'{}[]",:\\/*\n\'#=. a1'), maxLength: 3 });
    fc.assert(
      fc.property(clean, fc.nat(120), fc.nat(4), noise, (text, at, length, inserted) => {
        const file = read(text.slice(0, at) + inserted + text.slice(at + length), 'copy');
        assert.ok(file.servers.length + file.problems.length > 0 || file.root !== null);
        for (const { start, end } of [
          ...file.problems.map(({ span }) => span),
          ...file.servers.map(({ nameSpan }) => nameSpan),
        ]) {
          assert.ok(start >= 0 && start <= end && end <= file.text.length);
        }
      }),
      fuzzOptions,
    );
  });

  it('makes every entry a server or a problem, which can be judged, described and pinned', () => {
    fc.assert(
      fc.property(fc.oneof(anything, fc.record({ command: word, args: fc.array(word), env: anything })), (raw) => {
        const file = read({ servers: { notes: raw } });
        assert.equal(file.servers.length + file.problems.length, 1);
        for (const entry of file.servers) {
          assert.notEqual(describeLaunch(entry).line, '');
          assert.ok(launchItem(entry).definition);
          for (const finding of inspectEntry(entry))
            assert.notEqual(textAt(file, file.locate([...entry.path, ...finding.path], finding)), '');
        }
      }),
      fuzzOptions,
    );
  });

  it('restores a wrapped entry byte for byte', () => {
    const local = fc.record(
      { args: fc.array(word), command: fc.constant('npx'), cwd: fc.constant('a') },
      { requiredKeys: ['command'] },
    );
    const headers = fc.dictionary(fc.constantFrom('A', 'a', 'X-Key', 'Authorization'), word);
    const remote = fc.record(
      { type: fc.constantFrom('http', 'sse'), url: fc.constant('https://a.test'), headers },
      { requiredKeys: ['url'] },
    );
    fc.assert(
      fc.property(fc.oneof(local, remote), gaps, (raw, fillers) => {
        const original = untidy({ servers: { notes: raw } }, fillers);
        // An entry that passes for an unknown guard is a gap, and has nothing to wrap.
        fc.pre(!read(original).problems.some(({ message }) => message.includes('cannot see through')));
        const restored = [wrapEdits, unwrapEdits].reduce((text, rewrite) => {
          const result = rewrite(read(text), onlyServer(read(text)));
          assert.ok('edits' in result);
          return applyEdits(text, [...result.edits]);
        }, original);
        assert.equal(restored, original);
      }),
      fuzzOptions,
    );
  });
});
