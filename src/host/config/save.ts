import { readFileSync, statSync } from 'node:fs';
import type { ConfigFile } from '../../core/config/entry';
import { UserError } from '../../core/errors';
import { readText, writeAtomically } from '../files';
import { realPath } from '../paths';

const BOM = Buffer.from('\uFEFF');

/** A link stays a link, and the file keeps its mode and its byte order mark. */
export async function saveConfig(config: ConfigFile, text: string): Promise<void> {
  const file = realPath(config.location.path);
  if (readText(file) !== config.text)
    throw new UserError(`${file} changed meanwhile, and was left as it is. Try again.`);
  const mark = readFileSync(file).subarray(0, BOM.length).equals(BOM) ? '\uFEFF' : '';
  await writeAtomically(file, mark + text, statSync(file).mode & 0o777);
}
