import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import type { ConfigFile, ServerEntry } from '../../core/config/entry';
import { spanInConfig } from '../../core/config/locate';
import type { Place } from '../../core/findings/finding';
import type { Span } from '../../core/text/span';
import type { Workspace } from '../model/workspace';
import { rangeIn } from '../ranges';

export function locationIn(config: ConfigFile, span: Span): vscode.Location {
  return new vscode.Location(vscode.Uri.file(config.location.path), rangeIn(config, span));
}

/** The server's name in its config. */
export function entryLocation(workspace: Workspace, { entry }: ServerAudit): vscode.Location | undefined {
  const config = entry && workspace.files.get(entry.file.path);
  return config && locationIn(config, entry.nameSpan);
}

/** The offending text, where a file holds it, or else the server's name in its config. */
export function storyLocation(workspace: Workspace, { entry }: ServerAudit, place: Place): vscode.Location | undefined {
  const config = entry && workspace.files.get(entry.file.path);
  return config ? locationIn(config, spanInConfig(config, entry, place)) : workspace.locate(place);
}

export interface ConfiguredServer {
  readonly server: ServerAudit;
  readonly entry: ServerEntry;
  /** Of its name. */
  readonly range: vscode.Range;
}

/** The servers that a document configures, once the audit has caught up with its text. */
export async function serversIn(workspace: Workspace, { uri }: vscode.TextDocument): Promise<ConfiguredServer[]> {
  if (uri.scheme !== 'file' || !workspace.files.has(uri.fsPath)) return [];
  const { servers } = await workspace.settled();
  const config = workspace.files.get(uri.fsPath);
  if (!config || !workspace.configs.isCurrent(config)) return [];
  return servers.flatMap((server) => {
    const { entry } = server;
    return entry?.file.path === uri.fsPath ? [{ server, entry, range: rangeIn(config, entry.nameSpan) }] : [];
  });
}
