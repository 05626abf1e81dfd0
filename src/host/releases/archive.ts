import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Parser, type ReadEntry } from 'tar';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { GapError } from '../../core/listing/gap';

/** Counts what a release holds, and throws past a limit. */
function sizeCheck(): (bytes: number) => void {
  let [size, count] = [0, 0];
  return (bytes) => {
    if ((size += bytes) > LIMITS.releaseBytes)
      throw new GapError('limit', `The release is ${OVER_LIMIT.releaseBytes}.`);
    if (++count > LIMITS.releaseFiles) throw new GapError('limit', `The release has ${OVER_LIMIT.releaseFiles}.`);
  };
}

/** The files of an npm archive. They are read into memory, so no path or link in it is ever written. */
export function readTarball(file: string): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  const count = sizeCheck();
  const input = createReadStream(file, { highWaterMark: 16 * 1024 });
  return new Promise((resolve, reject) => {
    const fail = (error: Error): void => {
      input.destroy();
      reject(error);
    };
    const onReadEntry = (entry: ReadEntry): void => {
      try {
        count(entry.size);
      } catch (error) {
        return parser.abort(error as Error);
      }
      // npm drops the first folder, whatever its name, and every link.
      const name = path.posix.normalize(entry.path.replace(/^[^/]*\//, ''));
      const chunks: Buffer[] = [];
      entry.on('data', (chunk: Buffer) => chunks.push(chunk));
      entry.on('end', () => entry.type.endsWith('File') && files.set(name, Buffer.concat(chunks)));
    };
    const parser: Parser = new Parser({ strict: true, onReadEntry });
    parser.on('error', fail).on('end', () => resolve(files));
    input.on('error', fail).pipe(parser);
  });
}

/** The files under a folder. Links are not followed. */
export function readFolder(folder: string): Map<string, Buffer> {
  const count = sizeCheck();
  const files = new Map<string, Buffer>();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = path.join(entry.parentPath, entry.name);
    const bytes = readFileSync(file);
    count(bytes.length);
    files.set(path.relative(folder, file).replaceAll(path.sep, '/'), bytes);
  }
  return files;
}
