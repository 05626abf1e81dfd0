import { applyEdits } from 'jsonc-parser';
import { nameVersion } from '../../core/config/edits/name-version';
import type { ServerEntry } from '../../core/config/entry';
import { UserError } from '../../core/errors';
import type { Release } from '../../core/listing/release';
import { loadConfig } from '../config/load';
import { saveConfig } from '../config/save';
import { grant, launchGrant, readGrants } from '../consent';
import { readText } from '../files';

/** Makes the entry in its file name `release`, and gives it as it is then. Consent to the one holds for the other. */
export async function moveEntry(entry: ServerEntry, release: Release): Promise<ServerEntry> {
  const config = loadConfig(entry.file, { text: readText(entry.file.path) });
  const current = config.servers.find(({ id }) => id === entry.id);
  const edit = current && launchGrant(current) === launchGrant(entry) && nameVersion(config, current, release);
  const text = edit && applyEdits(config.text, [edit]);
  const moved = text && loadConfig(entry.file, { text }).servers.find(({ id }) => id === entry.id);
  if (!moved)
    throw new UserError(`Toolvet cannot write the version into this entry. Name ${release.version} there yourself.`);
  await saveConfig(config, text);
  if (readGrants().has(launchGrant(entry))) await grant([launchGrant(moved)]);
  return moved;
}
