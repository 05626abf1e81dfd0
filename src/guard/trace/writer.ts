import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { messageOf } from '../../core/errors';
import { PRIVATE } from '../../host/files';
import type { GuardIdentity } from '../../host/trust/identity';
import { newTraceFile, traceFiles, traceFolder } from './files';

const MIB = 1024 * 1024;
/** One file's messages, and all that is kept for one guard. */
const MOST = { fileBytes: 8 * MIB, keptBytes: 64 * MIB, keptFiles: 200 };
const EVIDENCE_SUFFIX = '.kept.jsonl';

/** Appends one connection's lines. A full or read-only disk costs the trace, never the connection. */
export class TraceWriter {
  private file: string | undefined;
  private bytes = 0;
  private hasWarned = false;

  constructor(
    private readonly identity: GuardIdentity,
    private readonly connection: string,
    private readonly warn: (problem: string) => void,
  ) {}

  /** A new file starts with `preamble`, so that it can be replayed by itself. */
  append(lines: string, preamble: () => string): void {
    try {
      if (this.file === undefined || this.bytes >= MOST.fileBytes) this.file = this.begin(preamble());
      appendFileSync(this.file, lines, { mode: PRIVATE });
      this.bytes += Buffer.byteLength(lines);
    } catch (error) {
      // Half a line may have been written, which only the end of a file may hold.
      this.file = undefined;
      if (!this.hasWarned) this.warn(`The trace cannot be written: ${messageOf(error)}`);
      this.hasWarned = true;
    }
  }

  private begin(preamble: string): string {
    mkdirSync(traceFolder(), { recursive: true, mode: 0o700 });
    this.removeOldest();
    const file = newTraceFile(this.identity, this.connection);
    appendFileSync(file, preamble, { mode: PRIVATE });
    this.bytes = 0;
    return file;
  }

  /** Files with a finding or a refusal get as much room again, so that a flood of plain traffic pushes none out. */
  private removeOldest(): void {
    const files = traceFiles(this.identity).reverse();
    for (const file of pastRoom(files.filter((name) => !name.endsWith(EVIDENCE_SUFFIX)))) {
      if (!holdsEvidence(file)) rmSync(file, { force: true });
      else renameSync(file, file.replace(/\.jsonl$/, EVIDENCE_SUFFIX));
    }
    const evidence = traceFiles(this.identity).filter((name) => name.endsWith(EVIDENCE_SUFFIX));
    for (const file of pastRoom(evidence.reverse())) rmSync(file, { force: true });
  }
}

/** Takes the newest first, and leaves room for one more. */
function pastRoom(files: readonly string[]): string[] {
  let kept = MOST.fileBytes;
  return files.filter((file, age) => {
    kept += statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    return kept > MOST.keptBytes || age + 1 >= MOST.keptFiles;
  });
}

function holdsEvidence(file: string): boolean {
  const bytes = existsSync(file) && readFileSync(file);
  return bytes && ['"findings":[', '"decision":"refused"'].some((mark) => bytes.includes(mark));
}
