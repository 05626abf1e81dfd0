import { homedir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ArtifactLocation } from 'sarif';
import type { Locator } from '../../core/report/sarif';
import { isInside, relativePath } from '../../host/paths';
import type { Sources } from './sources';

/** Relative inside the current folder, which is how code-scanning services find a file in the repository. */
function artifactOf(source: string): ArtifactLocation {
  const file = path.resolve(source.replace(/^~(?=\/)/, homedir));
  if (!isInside('.', file)) return { uri: pathToFileURL(file).href };
  return { uri: relativePath('.', file).split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' };
}

export function locatorOf({ servers }: Sources): Locator {
  const byId = new Map(servers.map((server) => [server.id, server]));
  const fileless = new Set(servers.filter(({ origin }) => !path.isAbsolute(origin)).map(({ source }) => source));
  return (source, server, finding) =>
    fileless.has(source)
      ? undefined
      : { artifactLocation: artifactOf(source), region: finding && server && byId.get(server.id)?.regionOf?.(finding) };
}
