import path from 'node:path';
import { looksLikeConfig } from '../../../core/config/server-maps';
import { UserError } from '../../../core/errors';
import { hasSchema } from '../../../core/listing/saved';
import { readText } from '../../../host/files';
import type { DocumentId } from '../../protocol';
import type { Services } from '../services';
import { CLIPBOARD, readSaved } from '../workspace/saved';

/** A manifest has a name and a description, as a tool has, so what is in front counts only if it plainly is a listing. */
async function documentToScan({ editor }: Services): Promise<DocumentId | undefined> {
  const inFront = await editor.documentInFront();
  if (inFront !== undefined) {
    const { json, listing } = readSaved(await editor.textOf(inFront));
    const isPlain =
      looksLikeConfig(json.root) ||
      listing.items.length > 1 ||
      listing.items.some(({ definition }) => hasSchema(definition));
    if (isPlain || !path.isAbsolute(inFront)) return inFront;
  }
  return editor.chooseFile('Scan a saved tools listing or an MCP config');
}

/** Saved listings and the clipboard join the audit as servers, until they are closed or the window is. */
export function registerSavedListings(services: Services): void {
  const { workspace, editor } = services;
  services.command('scanClipboard', async () => {
    const saved = readSaved(await editor.clipboard());
    if (saved.fault) throw new UserError(`The clipboard ${saved.fault}`);
    workspace.saved.set(CLIPBOARD, saved);
    await workspace.refresh();
    await services.run('toolvet.showDefinitions', CLIPBOARD);
  });
  // A file that is both a config and a listing is checked as both, so that neither can hide behind the other.
  services.command('scanFile', async ({ document: given }) => {
    const document = given ?? (await documentToScan(services));
    if (document === undefined) return;
    const isFile = path.isAbsolute(document);
    const saved = readSaved(
      isFile ? (workspace.unsaved.get(document) ?? readText(document)) : await editor.textOf(document),
    );
    const isConfig = isFile && (looksLikeConfig(saved.json.root) || document.endsWith('.toml'));
    if (isConfig) workspace.configs.add(document);
    else if (saved.fault) throw new UserError(`${path.basename(document)} ${saved.fault}`);
    if (!isConfig || saved.listing.items.length > 0) workspace.saved.set(document, saved);
    await workspace.refresh();
    await services.showTree();
  });
  services.command('closeListing', async (invocation) => {
    const server = await services.chooseServer(
      invocation,
      'The listing to close',
      ({ id }) => workspace.saved.has(id) || workspace.vetted.has(id),
    );
    if (server && (workspace.saved.delete(server.id) || workspace.vetted.delete(server.id))) await workspace.refresh();
  });
}
