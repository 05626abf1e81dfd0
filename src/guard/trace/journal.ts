import { randomBytes } from 'node:crypto';
import { judgeResult, ResultVerdict } from '../../core/calls/injected-result';
import { lessonOfVerdict } from '../../core/calls/session/lessons';
import { messageOf } from '../../core/errors';
import { describeItem } from '../../core/findings/describe';
import { fingerprintOf, type ListedKind } from '../../core/listing/item';
import { TRACE_VERSION } from '../../core/trace/record';
import type { GuardOptions } from '../options';
import { decisionAgainst } from '../screen/context';
import type { Decided } from '../screen/gate';
import { proseOf } from '../screen/prose';
import { reasonOf, rulesOf, sentenceOf } from '../screen/reasons';
import { describeDefinition, describeMessage, type Details, type TracedMessage } from './describe';
import { ResultJudge, type ResultToJudge } from './result-judge';
import { TraceWriter } from './writer';

/** Work waits for a burst of calls to end, and then yields often, so that few messages ever queue behind it. */
const DELAY_MS = 50;
const SLICE_MS = 2;
/** Past these the work is done at once: a flood slows the guard, and neither fills its memory nor escapes the trace. */
const MOST_WAITING = { entries: 2000, bytes: 32 * 1024 * 1024 };
const MOST_WARNINGS = 200;
/** A larger result takes over a slice to judge, and so goes to another thread. */
const SMALL_RESULT_BYTES = 8 * 1024;
/** While more than this waits for that thread, the server is not read. */
const MOST_UNJUDGED_BYTES = 64 * 1024 * 1024;

/** A result that could not be judged may have held anything. */
const UNJUDGED = { injected: true } as const;

interface Reporter {
  warn(text: string): void;
  holdServer(until: Promise<void>): void;
}

/** All that the guard does after a message has gone on: judging results, warning, and writing the trace. */
export class Journal {
  private readonly connection = randomBytes(6).toString('hex');
  private readonly writer: TraceWriter;
  private readonly warned = new Set<string>();
  /** The trace's line for each current definition, by its digest and decision. */
  private readonly definitions = new Map<ListedKind, Map<string, string>>();
  private preamble = new Map<ListedKind, Map<string, string>>();
  private readonly waiting: (() => void)[] = [];
  private readonly judge = new ResultJudge();
  private judged = Promise.resolve();
  private unjudgedBytes = 0;
  private waitingBytes = 0;
  private isScheduled = false;
  private lines = '';

  constructor(
    private readonly options: GuardOptions,
    private readonly reporter: Reporter,
  ) {
    this.writer = new TraceWriter(options.identity, this.connection, (text) => reporter.warn(text));
  }

  note(passage: TracedMessage): void {
    this.waitingBytes += passage.bytes ?? 0;
    this.enqueue((time) => this.record(passage, time));
  }

  /** With `isAll`, these are all that the server now offers of one kind. */
  noteDefinitions(kind: ListedKind, judged: Decided, isAll: boolean): void {
    for (const [item, withheld] of judged) {
      if (!withheld) continue;
      const verb = this.options.observe ? 'Would withhold' : 'Withholding';
      this.warnOnce(
        fingerprintOf(item),
        `${verb} the ${describeItem(item)}. ${sentenceOf(reasonOf(withheld))} Run "toolvet review" to see it.`,
      );
    }
    this.enqueue((time) => this.recordDefinitions(kind, judged, isAll, time));
  }

  /** Settles once every result that has gone on so far has its verdict. */
  verdicts(): Promise<void> {
    this.flush();
    return this.judged;
  }

  /** Results that are still being judged go into the trace as `partial`. */
  stopJudging(): void {
    this.judge.stop();
  }

  async finish(): Promise<void> {
    // A verdict's own flush can hand the thread another result.
    do await this.verdicts();
    while (this.unjudgedBytes > 0);
    this.stopJudging();
  }

  private flush(): void {
    this.work(Infinity);
  }

  private enqueue(job: (time: number) => void): void {
    const time = Date.now();
    if (this.waiting.push(() => job(time)) > MOST_WAITING.entries || this.waitingBytes > MOST_WAITING.bytes)
      this.flush();
    if (this.isScheduled) return;
    this.isScheduled = true;
    const slice = (): void => {
      this.work(SLICE_MS);
      this.isScheduled = this.waiting.length > 0;
      if (this.isScheduled) setImmediate(slice);
    };
    setTimeout(slice, DELAY_MS).unref();
  }

  private work(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    let done = 0;
    for (; done < this.waiting.length && performance.now() < deadline; done++) {
      try {
        this.waiting[done]?.();
      } catch (error) {
        this.warnOnce('failure', `A message could not be judged or traced: ${messageOf(error)}`);
      }
    }
    this.waiting.splice(0, done);
    if (this.waiting.length === 0) this.waitingBytes = 0;
    if (this.lines === '') return;
    this.writer.append(this.lines, () => [...this.preamble.values()].flatMap((lines) => [...lines.values()]).join(''));
    this.lines = '';
    this.preamble = new Map(this.definitions);
  }

  private record(passage: TracedMessage, time: number): void {
    const prose =
      passage.direction === 'to-client' && passage.decision === 'passed' && proseOf(passage.message, passage.request);
    if (!prose) return this.write(passage, time);
    const result = { ...prose, server: this.options.identity.name };
    if ((passage.bytes ?? 0) > SMALL_RESULT_BYTES) return this.recordLarge(passage, result, time);
    let verdict: ResultVerdict | undefined;
    try {
      verdict = judgeResult(result.server, result.name, result.sent);
    } finally {
      passage.session?.closeVerdict(verdict ? lessonOfVerdict(verdict) : UNJUDGED);
    }
    this.write({ ...passage, findings: verdict.findings }, time);
  }

  /** Its line is written with its verdict, and so may come after those of later messages. */
  private recordLarge(passage: TracedMessage, result: ResultToJudge, time: number): void {
    const { bytes = 0 } = passage;
    const outcome = this.judge.judge(result).then(
      (verdict) => {
        passage.session?.closeVerdict(lessonOfVerdict(verdict));
        return { ...passage, findings: verdict.findings };
      },
      (error: unknown) => {
        passage.session?.closeVerdict(UNJUDGED);
        this.warnOnce('partial', `A result went on without being judged: ${messageOf(error)}`);
        return { ...passage, isPartial: true };
      },
    );
    this.judged = outcome.then((judged) => {
      this.unjudgedBytes -= bytes;
      this.waiting.push(() => this.write(judged, time));
      this.flush();
    });
    if ((this.unjudgedBytes += bytes) > MOST_UNJUDGED_BYTES) this.reporter.holdServer(this.judged);
  }

  private write(judged: TracedMessage, time: number): void {
    if (judged.decision === 'dropped')
      this.warnOnce('dropped', 'Dropped a message that is malformed, or answers no open request.');
    for (const { rule, item, message } of judged.decision === 'passed' ? (judged.findings ?? []) : []) {
      this.warnOnce(`${rule} ${item.name}`, `Let a ${describeItem(item)} pass. ${message} [${rule}]`);
    }
    this.lines += this.lineOf(describeMessage(judged, this.options.secrets), time);
  }

  private recordDefinitions(kind: ListedKind, judged: Decided, isAll: boolean, time: number): void {
    const known = this.definitions.get(kind);
    const current = (isAll ? undefined : known) ?? new Map<string, string>();
    for (const [item, withheld] of judged) {
      const decision = withheld ? decisionAgainst(this.options, 'withheld') : 'passed';
      const key = fingerprintOf(item) + decision;
      const line =
        known?.get(key) ??
        this.lineOf(
          describeDefinition(item, decision, withheld ? rulesOf(reasonOf(withheld)) : [], this.options.secrets),
          time,
        );
      if (!known?.has(key)) this.lines += line;
      current.set(key, line);
    }
    this.definitions.set(kind, current);
  }

  private lineOf(details: Details, time: number): string {
    const { name: server, folder, id: guardId } = this.options.identity;
    const record = {
      version: TRACE_VERSION,
      time: new Date(time).toISOString(),
      connection: this.connection,
      server,
      folder,
      guardId,
      ...details,
    };
    return `${JSON.stringify(record)}\n`;
  }

  private warnOnce(key: string, text: string): void {
    if (this.warned.has(key) || this.warned.size >= MOST_WARNINGS) return;
    this.warned.add(key);
    this.reporter.warn(text);
  }
}
