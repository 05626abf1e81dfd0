import { setTimeout as delay } from 'node:timers/promises';
import { terminalText } from '../core/encode/terminal';
import { UserError } from '../core/errors';
import { LIMITS } from '../core/limits';
import { itemOf } from '../core/listing/item';
import { inspect } from '../core/rules/inspect';
import { checkTarget } from '../core/scope/check';
import { logEvents } from '../host/events';
import { reasonFor } from '../host/listing/reason';
import { FATAL_SIGNALS, type ExitStatus } from '../host/process/start';
import type { Target } from '../host/target';
import { connect } from '../host/wire/connect';
import type { Connection, Receiver } from '../host/wire/connection';
import { LAST_NEWLINE, splitLines } from '../host/wire/lines';
import type { GuardOptions } from './options';
import { Relay } from './relay/relay';
import { Log, Valve } from './streams';

const POLL_MS = 250;
/** Once the client has gone: how long the guard finishes what was asked, and how long the server then has to leave. */
const WIND_DOWN_MS = 5000;
const PATIENCE_MS = { busy: 2000, idle: 500 };
/** How long a verdict may take after a signal, and the log after the end. */
const LAST_WORK_MS = 1000;

/** Guards `target` on this process's standard streams. Resolves to the exit code once either side has ended. */
export async function runGuard(options: GuardOptions, target: Target): Promise<number> {
  const { stdin, stdout } = process;
  const log = new Log(process.stderr);
  const warn = (text: string): void => log.write(`toolvet: ${terminalText(text)}\n`);
  const fromClient = new Valve(stdin);
  const fromServer = new Valve({ pause: () => server.pause(), resume: () => server.resume() });
  const relay: Relay = new Relay(options, {
    toClient: (line, isAnswer) => (isAnswer ? fromClient : fromServer).write(stdout, line),
    toServer: (line, isAnswer) => (isAnswer ? fromServer : fromClient).write(server.input, line),
    holdServer: (until) => fromServer.closeUntil(until),
    holdOutput(until): void {
      stdout.cork();
      void until.then(() => stdout.uncork());
    },
    warn,
    log: (line) => line.length > 1 && log.write(line),
  });
  await checkStart(relay, target);

  let ended: (ending: ExitStatus) => void;
  const ending = new Promise<ExitStatus>((resolve) => (ended = resolve));
  const receiver: Receiver = {
    line: (line) => relay.fromServer.line(line),
    oversize: () => relay.fromServer.oversize(),
    unanswered: (id, cause) => relay.unanswered(id, new Error(reasonFor(target, cause.message), { cause })),
    stderr: (chunk) => log.write(chunk),
    ended: (how) => ended(how),
  };
  const server: Connection = connect(target, LIMITS.guardedMessageBytes, receiver, (url) => !isDenied(relay, url.href));

  const read = splitLines(LIMITS.guardedMessageBytes, relay.fromClient);
  stdin.on('data', read).once('end', () => {
    read(LAST_NEWLINE);
    relay.questions.withdraw();
    void windDown(relay, server);
  });
  for (const stream of [stdin, stdout]) stream.on('error', () => server.close(0));
  const signalled = new Promise((resolve) => FATAL_SIGNALS.forEach((signal) => process.on(signal, resolve)));
  void signalled.then(() => {
    server.close(0);
    setTimeout(() => relay.journal.stopJudging(), LAST_WORK_MS).unref();
  });
  warmUp();
  const poll = setInterval(() => {
    relay.reconsider();
    if (relay.open.awaited.length === 0) void relay.config.logNews();
    if (relay.config.denials.ofServer === undefined) return;
    clearInterval(poll);
    warn(`The server is stopped. ${relay.config.denials.ofServer}`);
    server.close(0);
  }, POLL_MS);

  const { reason, exitCode, wasStopped } = await ending;
  clearInterval(poll);
  stdin.destroy();
  if (exitCode !== 0 && !wasStopped) warn(reason);
  relay.own.failAll(new Error(reason));
  await delay(0);
  await relay.finish();
  // Output that nobody reads would keep this process alive. Replies are owed, but the log is not.
  const delivered = new Promise((resolve) => stdout.write('', resolve));
  void Promise.race([delivered, signalled]).then(() => setTimeout(() => process.exit(), LAST_WORK_MS).unref());
  if (relay.config.denials.ofServer !== undefined) return 2;
  return wasStopped ? 0 : exitCode;
}

/** The rules build their tables on first use. Done now, that overlaps with the server's own start. */
function warmUp(): void {
  const sample = itemOf('tool', {
    name: 'read_note',
    description: 'Reads a note. You must always give its path before you call another tool.',
  });
  inspect([{ id: '', name: '', items: [sample] }]);
}

/** A file that was named on the command line must be usable. Any other may be mended while the guard withholds. */
async function checkStart(relay: Relay, target: Target): Promise<void> {
  const {
    config: { current },
    options,
  } = relay;
  const { ofServer, fault } = relay.config.denials;
  if (ofServer ?? fault) {
    const rule = ofServer ? 'disallowed-server' : 'unchecked';
    await logEvents([{ action: 'start-refused', server: options.server, rule, message: ofServer ?? fault }]);
    throw new UserError(`The server was not started. ${ofServer ?? fault}`);
  }
  if (current instanceof Error) {
    if (options.lockfile ?? options.scopeFile) throw new UserError('The guard did not start.');
  } else if (target.transport !== 'stdio' && isDenied(relay, target.url)) {
    throw new UserError('The server was not contacted: a deny rule of the scope matches its address.');
  }
}

function isDenied({ config: { current }, options }: Relay, url: string): boolean {
  return !options.observe && (current instanceof Error || checkTarget(current.policy.scope, url).denied);
}

async function windDown(relay: Relay, server: Connection): Promise<void> {
  for (const start = performance.now(); relay.needsServer && performance.now() - start < WIND_DOWN_MS;)
    await delay(10, undefined, { ref: false });
  server.close(relay.open.awaited.length > 0 ? PATIENCE_MS.busy : PATIENCE_MS.idle);
}
