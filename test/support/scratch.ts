import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'toolvet-test-')));
process.on('exit', () => {
  try {
    rmSync(root, { recursive: true, force: true });
  } catch {
    // A guard that is just ending has written its record once more.
  }
});

/** A new folder that holds `files`. Anything but a string or a Buffer is written as JSON. */
export function scratch(files: Record<string, unknown> = {}) {
  const folder = mkdtempSync(path.join(root, 'case-'));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, unknown>) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(
      file,
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
  }
}
