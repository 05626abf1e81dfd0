import type { ServerAudit } from '../../../core/audit/audit';
import { spanInConfig } from '../../../core/config/locate';
import { digestOf } from '../../../core/digest';
import type { Place, ServerId } from '../../../core/findings/finding';
import type { RuleId } from '../../../core/findings/rule';
import type { Region } from '../../../core/text/region';
import type { DocumentId, Location } from '../../protocol';
import { pageId, regionIn } from '../pages';
import { CLIPBOARD } from '../workspace/saved';
import type { Workspace } from '../workspace/workspace';

export function definitionsKey(server: ServerId): string {
  return digestOf(server).slice(-16);
}

export function definitionsId({ id, name }: ServerAudit): DocumentId {
  return pageId('definitions', name, definitionsKey(id));
}

/** A rule's entry in the manual, which needs no network. */
export function rulePageId(id: RuleId): DocumentId {
  return pageId('rules', id, id, 'md');
}

/** The server's name in its config, or with `place` the offending text, where a file holds it. */
export function locationInFile(
  { configs, saved }: Workspace,
  { id, entry }: ServerAudit,
  place?: Place,
): Location | undefined {
  const config = entry && configs.files.get(entry.file.path);
  if (config) return { document: entry.file.path, region: regionIn(config, spanInConfig(config, entry, place)) };
  const listing = id === CLIPBOARD ? undefined : saved.get(id);
  const base = place && listing?.listing.paths.get(place.item);
  return (
    listing && base && { document: id, region: regionIn(listing, listing.json.locate([...base, ...place.path], place)) }
  );
}

/** The servers that a document configures, each with the region of its name. */
export function serversIn(
  workspace: Workspace,
  document: DocumentId,
): { readonly server: ServerAudit; readonly region: Region }[] {
  return workspace.audit.servers.flatMap((server) => {
    const location = server.entry?.file.path === document && locationInFile(workspace, server);
    return location ? { server, region: location.region } : [];
  });
}
