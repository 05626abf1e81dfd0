import assert from 'node:assert/strict';
import path from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import fc from 'fast-check';
import { findServer } from '../../src/guard/find-server';
import { Relay } from '../../src/guard/relay/relay';
import { recordListing } from '../../src/host/trust/actions';
import { fuzzOptions } from '../support/fuzz';
import type { Message } from '../support/guard';
import { scratch } from '../support/scratch';
import { tool } from '../support/servers';
import { listingOf } from '../support/tools';

const GOOD = JSON.stringify(tool('good'));
const UNPINNED = JSON.stringify(tool('evil', 'UNPINNED'));

/** JSON text with keys that repeat or differ only in case, which no serialiser would write. */
const objectOf = (members: fc.Arbitrary<string>[]) =>
  fc
    .tuple(fc.array(fc.oneof(...members), { minLength: 1, maxLength: 4 }), fc.constantFrom(',', ' ,', ',\r'))
    .map(([list, comma]) => `{${list.join(comma)}}`);
const member = (keys: string[], value: fc.Arbitrary<string>) =>
  fc.tuple(fc.constantFrom(...keys), value).map(([key, text]) => `"${key}":${text}`);
const batched = (message: fc.Arbitrary<string>) =>
  fc.oneof(
    { weight: 4, arbitrary: message },
    fc.array(message, { maxLength: 3 }).map((list) => `[${list}]`),
  );

const definitions = fc.subarray([GOOD, UNPINNED, 'null']).map((list) => `[${list}]`);
const result = objectOf([
  member(['tools', 'tools', 'Tools', 'tool\\u0073'], definitions),
  member(['nextCursor'], fc.constantFrom('"1"', 'null')),
]);
const id = fc.constantFrom('1', '2', '"1"', '1.0', 'null', '[1]', '$OWN');
const fromServer = batched(
  fc.oneof(
    fc.tuple(id, result).map(([which, text]) => `{"id":${which},"result":${text}}`),
    objectOf([
      member(['id', 'ID'], id),
      member(['result', 'Result'], result),
      member(['error'], fc.constantFrom('null', '{}')),
      member(['method'], fc.constantFrom('"ping"', '7')),
    ]),
  ),
);
const params = objectOf([
  member(['name', 'Name'], fc.constantFrom('"good"', '"evil"', '7')),
  member(['cursor'], fc.constant('"1"')),
]);
const fromClient = batched(
  fc
    .tuple(fc.constantFrom(1, 2, '"1"'), fc.constantFrom('tools/list', 'tools/list', 'tools/call'), params)
    .map(([which, method, text]) => `{"id":${which},"method":"${method}","params":${text}}`),
);
const script = fc.array(
  fc.oneof(fc.tuple(fc.constant('client'), fromClient), {
    weight: 2,
    arbitrary: fc.tuple(fc.constant('server'), fromServer),
  }),
  { maxLength: 30, size: 'max' },
);

describe('the relay, under any exchange', () => {
  const before = process.env.TOOLVET_HOME;
  after(() => (before === undefined ? delete process.env.TOOLVET_HOME : (process.env.TOOLVET_HOME = before)));

  it('answers each request once at most, and lets nothing unpinned be listed or called', async () => {
    const folder = scratch();
    process.env.TOOLVET_HOME = path.join(folder, 'home');
    const identity = { name: 's', folder };
    const server = findServer(identity, {
      transport: 'stdio',
      command: 'none',
      args: [],
      cwd: folder,
      env: {},
      secrets: [],
    });
    await recordListing(server, listingOf(JSON.parse(GOOD)), 'scan');
    const passed = { lists: 0, calls: 0 };

    await fc.assert(
      fc.asyncProperty(script, async (steps) => {
        const [toClient, toServer]: string[][] = [[], []];
        const quiet = () => undefined;
        const output = {
          toClient: (line: unknown) => toClient.push(`${line}`),
          toServer: (line: unknown) => toServer.push(`${line}`),
          holdOutput: quiet,
          holdServer: quiet,
          warn: quiet,
          log: quiet,
        };
        const relay = new Relay({ identity, server, secrets: [], observe: false }, output);
        const messagesIn = (lines: string[]): Message[] => lines.flatMap((line) => JSON.parse(line));
        const asked: Message[] = [];
        for (const [side, line] of steps) {
          const ownId = JSON.stringify(
            messagesIn(toServer).findLast((message) => `${message.id}`.startsWith('toolvet'))?.id ?? 0,
          );
          if (side === 'client') asked.push(...messagesIn([line]));
          (side === 'client' ? relay.fromClient : relay.fromServer).line(
            Buffer.from(`${line.replaceAll('$OWN', ownId)}\n`),
          );
          await turn();
        }
        relay.own.failAll(new Error('The server has gone.'));
        await turn();
        await relay.finish();

        for (const line of [...toClient, ...toServer]) {
          const spelling = (text: string) => text.replace(/\s/g, '').replaceAll('\\u0073', 's').replaceAll('1.0', '1');
          assert.equal(spelling(JSON.stringify(JSON.parse(line))), spelling(line), 'a key is repeated');
          assert.doesNotMatch(line, /\r|"(?:ID|Result|Name)"/);
        }
        const replies = messagesIn(toClient).filter((message) => !message.method && (message.id ?? null) !== null);
        for (const which of new Set(replies.map((reply) => reply.id))) {
          const [requests, answers] = [asked, replies].map((list) => list.filter((message) => message.id === which));
          assert.ok(answers.length <= requests.length, 'a reply too many');
          if (requests.every(({ method }) => method === 'tools/list'))
            assert.doesNotMatch(JSON.stringify(answers), /UNPINNED/);
          passed.lists += answers.filter((answer) => answer.result?.tools?.length > 0).length;
        }
        const calls = messagesIn(toServer).filter(({ method }) => method === 'tools/call');
        for (const call of calls) assert.equal(call.params.name, 'good');
        passed.calls += calls.length;
      }),
      fuzzOptions,
    );
    assert.ok(passed.lists > 0 && passed.calls > 0, 'nothing passed at all');
  }).timeout(0);
});
