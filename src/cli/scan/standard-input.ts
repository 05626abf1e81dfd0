import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { decodeText, fileError } from '../../host/files';

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > LIMITS.documentBytes) throw new Error(`it is ${OVER_LIMIT.documentBytes}`);
      chunks.push(chunk);
    }
    return decodeText(Buffer.concat(chunks));
  } catch (error) {
    throw fileError('read', 'standard input', error);
  }
}
