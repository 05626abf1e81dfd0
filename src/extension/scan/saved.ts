import path from 'node:path';
import * as vscode from 'vscode';
import type { ServerState } from '../../core/audit/audit';
import type { Document } from '../../core/config/document';
import { parseJsonc } from '../../core/config/jsonc';
import { looksLikeConfig } from '../../core/config/read';
import { UserError } from '../../core/errors';
import type { Place, ServerId } from '../../core/findings/finding';
import { LIMITS, OVER_LIMIT } from '../../core/limits';
import { failedListing } from '../../core/listing/item';
import { readSavedListing, type SavedListing } from '../../core/listing/saved';
import { readText } from '../../host/files';
import { chooseServer, registerCommand, type ServerTarget } from '../commands';
import { showDefinitions } from '../documents/definitions';
import { sourceOf, unsavedText } from '../model/configs';
import { rangeIn } from '../ranges';
import type { Toolvet } from '../toolvet';

const CLIPBOARD = 'clipboard';
const NO_LISTING = 'holds no tools listing: a tools/list reply, { "tools": […] }, an array of tools or one tool.';

interface Saved {
  readonly text: string;
  readonly json: Document;
  readonly listing: SavedListing;
  /** Why the text is no listing, if it is none. */
  readonly fault?: string;
}

function faulty(text: string, json: Document, fault: string): Saved {
  return {
    text,
    json,
    fault,
    listing: { ...failedListing({ kind: 'file', reason: `The file ${fault}` }), paths: new Map() },
  };
}

function read(text: string): Saved {
  if (Buffer.byteLength(text) > LIMITS.documentBytes)
    return faulty(text, parseJsonc(''), `is ${OVER_LIMIT.documentBytes}.`);
  const json = parseJsonc(text);
  const listing = readSavedListing(json.root);
  if (listing) return { text, json, listing };
  return faulty(text, json, json.error ? `is not valid JSON. ${json.error.message}` : NO_LISTING);
}

/** Saved listings and the clipboard join the audit as servers, until they are closed or the window is. */
class SavedListings {
  /** By the document's URI, or `CLIPBOARD`. */
  private readonly open = new Map<ServerId, Saved>();

  constructor(private readonly toolvet: Toolvet) {}

  servers(): ServerState[] {
    return [...this.open].map(([id, { listing }]) => {
      if (id === CLIPBOARD) return { id, listing, name: CLIPBOARD, source: 'the clipboard' };
      const { fsPath, scheme } = vscode.Uri.parse(id);
      return {
        id,
        listing,
        name: path.parse(fsPath).name,
        source: scheme === 'file' ? sourceOf(fsPath) : path.basename(fsPath),
      };
    });
  }

  locate(place: Place): vscode.Location | undefined {
    const saved = place.server === CLIPBOARD ? undefined : this.open.get(place.server);
    const base = saved?.listing.paths.get(place.item);
    return (
      saved &&
      base &&
      new vscode.Location(
        vscode.Uri.parse(place.server),
        rangeIn(saved, saved.json.locate([...base, ...place.path], place)),
      )
    );
  }

  has(id: ServerId): boolean {
    return this.open.has(id);
  }

  async scanClipboard(): Promise<void> {
    const saved = read(await vscode.env.clipboard.readText());
    if (saved.fault) throw new UserError(`The clipboard ${saved.fault}`);
    await this.add(CLIPBOARD, saved);
    await showDefinitions(this.toolvet, CLIPBOARD);
  }

  /** A file that is both a config and a listing is checked as both, so that neither can hide behind the other. */
  async scanFile(uri: vscode.Uri): Promise<void> {
    const isFile = uri.scheme === 'file';
    const saved = read(
      isFile
        ? (unsavedText(uri.fsPath) ?? readText(uri.fsPath))
        : (await vscode.workspace.openTextDocument(uri)).getText(),
    );
    const isConfig = isFile && (looksLikeConfig(saved.json.root) || uri.path.endsWith('.toml'));
    if (isConfig) this.toolvet.workspace.configs.add(uri.fsPath);
    else if (saved.fault) throw new UserError(`${path.basename(uri.fsPath)} ${saved.fault}`);
    if (!isConfig || saved.listing.items.length > 0) await this.add(uri.toString(), saved);
    await this.toolvet.tree.show();
  }

  follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0 || !this.open.has(document.uri.toString())) return;
    this.open.set(document.uri.toString(), read(document.getText()));
    this.toolvet.workspace.refreshSoon();
  }

  async close(id: ServerId): Promise<void> {
    if (this.open.delete(id)) await this.toolvet.workspace.refresh();
  }

  private async add(id: ServerId, saved: Saved): Promise<void> {
    this.open.set(id, saved);
    await this.toolvet.workspace.refresh();
  }
}

async function chooseFile(): Promise<vscode.Uri | undefined> {
  const active = vscode.window.activeTextEditor?.document;
  if (active && (active.isUntitled || active.languageId.startsWith('json'))) return active.uri;
  return (
    await vscode.window.showOpenDialog({ title: 'Scan a saved tools listing or an MCP config', openLabel: 'Scan' })
  )?.[0];
}

export function registerSavedListings(toolvet: Toolvet): void {
  const listings = new SavedListings(toolvet);
  toolvet.workspace.contribute(listings);
  toolvet.tree.contribute({
    tags: ({ kind, server }) => (kind === 'server' && server && listings.has(server.id) ? [{ context: 'saved' }] : []),
  });
  toolvet.context.subscriptions.push(
    vscode.workspace.onDidChangeTextDocument((change) => listings.follow(change)),
    vscode.workspace.onDidCloseTextDocument(({ isUntitled, uri }) => isUntitled && listings.close(uri.toString())),
  );
  registerCommand(toolvet, 'scanClipboard', () => listings.scanClipboard());
  registerCommand(toolvet, 'scanFile', async (target: unknown) => {
    const uri = target instanceof vscode.Uri ? target : await chooseFile();
    if (uri) await listings.scanFile(uri);
  });
  registerCommand(toolvet, 'closeListing', async (target: ServerTarget) => {
    const server = await chooseServer(toolvet, target, 'The listing to close', ({ id }) => listings.has(id));
    if (server) await listings.close(server.id);
  });
}
