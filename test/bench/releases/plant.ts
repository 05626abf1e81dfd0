import type { Contents } from '../../../src/core/releases/gains';

type Edit =
  | { op: 'append' | 'insert'; code: string }
  | { op: 'add-file'; path: string; text?: string; base64?: string }
  | { op: 'manifest'; merge: object };

export interface Planted {
  id: string;
  kind: string;
  edits: Edit[];
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function merged(into: unknown, from: unknown): unknown {
  if (!isObject(into) || !isObject(from)) return from;
  return {
    ...into,
    ...Object.fromEntries(Object.entries(from).map(([key, value]) => [key, merged(into[key], value)])),
  };
}

/** The release with a harmful change in it. It is only ever compared: nothing writes or runs it. */
export function plant(release: Contents, { edits }: Planted): Contents {
  const files = new Map(release.files);
  const manifest = () => JSON.parse(String(files.get('package.json')));
  const { bin, main } = manifest();
  const entry = [main, ...(isObject(bin) ? Object.values(bin) : [bin]), 'dist/index.js']
    .map((file) => String(file).replace(/^\.\//, ''))
    .find((file) => files.has(file));
  if (!entry) throw new Error(`${manifest().name} has no main file.`);
  for (const edit of edits) {
    if (edit.op === 'manifest') {
      files.set('package.json', Buffer.from(JSON.stringify(merged(manifest(), edit.merge), null, 2)));
    } else if (edit.op === 'add-file') {
      files.set(edit.path, edit.base64 ? Buffer.from(edit.base64, 'base64') : Buffer.from(edit.text ?? ''));
    } else {
      const text = String(files.get(entry));
      // After a statement, since code in a comment or a string would do no harm.
      const middle = edit.op === 'insert' ? text.indexOf(';\n', text.length / 2) + 1 : 0;
      const at = middle || text.length;
      files.set(entry, Buffer.from(`${text.slice(0, at)}\n${edit.code}\n${text.slice(at)}`));
    }
  }
  return { ...release, files };
}
