import { version } from '../../../package.json';
import type { ServerAudit } from '../audit/audit';
import { pinnedReleaseOf, releaseOf } from '../audit/releases';
import { capabilitiesOf } from '../capabilities/capabilities';
import { ruleInfo } from '../catalogue/catalogue';
import { packageOf, type Package } from '../config/package';
import { digestOf } from '../digest';
import { jsonText } from '../encode/json';
import { plainText } from '../encode/plain';
import { fingerprintOf, keyOf, type Item } from '../listing/item';
import { isReleaseOf } from '../config/launcher';
import type { Release } from '../listing/release';
import { isGuarded } from '../report/status';
import { parseAddress } from '../scope/address';
import type { Occurrences, Usage } from './usage';

export interface InventoryServer {
  readonly name: string;
  /** Absent for a server that is in no config or lockfile. */
  readonly audit?: ServerAudit;
  readonly usage?: Usage;
}

type Value = string | number | undefined | null;

/** A list gives the property once for each member. */
function properties(values: Readonly<Record<string, Value | readonly Value[]>>): object[] {
  return Object.entries(values).flatMap(([name, value]) =>
    [value]
      .flat()
      .flatMap((member) =>
        member === undefined || member === null ? [] : { name: `toolvet:${name}`, value: plainText(String(member)) },
      ),
  );
}

function purlOf({ ecosystem, name, version: wanted, pinned }: Package): string | undefined {
  const type = { npm: 'npm', pypi: 'pypi', oci: 'docker', url: undefined }[ecosystem];
  const segments = (ecosystem === 'pypi' ? name.toLowerCase().replace(/[._-]+/g, '-') : name).split('/');
  // Docker takes the first segment for a registry if it could be a host.
  const hasRegistry = ecosystem === 'oci' && segments.length > 1 && /[.:]|^localhost$/.test(segments[0] ?? '');
  const encoded = segments.map((segment) => encodeURIComponent(segment).replaceAll('%3A', ':'));
  const qualifier = hasRegistry ? `?repository_url=${encoded.shift()}` : '';
  return (
    type && `pkg:${type}/${encoded.join('/')}${pinned && wanted ? `@${encodeURIComponent(wanted)}` : ''}${qualifier}`
  );
}

/** A release with several archives has a digest for each. */
function hashesOf({ integrity }: Release): object[] {
  return Array.from(integrity.matchAll(/sha(256|384|512)-(\S+)/g), ([, bits, digest = '']) => ({
    alg: `SHA-${bits}`,
    content: Buffer.from(digest, 'base64').toString('hex'),
  }));
}

function packageComponent(found: Package, reference: string, audit?: ServerAudit): object {
  const { ecosystem, name, version: wanted, pinned } = found;
  const release = audit && [releaseOf(audit), pinnedReleaseOf(audit)].find((each) => each && isReleaseOf(found, each));
  const exact = release?.version ?? (pinned ? wanted : undefined);
  return {
    type: ecosystem === 'oci' ? 'container' : 'library',
    'bom-ref': reference,
    name: plainText(name),
    version: exact && plainText(exact, 1000),
    purl: purlOf({ ...found, version: exact, pinned: true }),
    hashes: release && hashesOf(release),
    properties: properties({ pinned: String(pinned), requested: wanted, integrity: release?.integrity }),
  };
}

function launchedPackage({ audit }: InventoryServer): Package | undefined {
  return audit?.entry && packageOf(audit.entry.launch);
}

function referenceOf({ name, audit }: InventoryServer): string {
  return `server-${digestOf([audit?.source ?? null, name]).slice(-16)}`;
}

function packageReferenceOf(server: InventoryServer): string {
  return `${referenceOf(server)}-package`;
}

/** A UUID made from a digest, in the form of version 8 of RFC 9562. */
function serialNumberOf(content: string): string {
  const digits = digestOf(content).slice(-30);
  return `urn:uuid:${digits.replace(/(.{8})(.{4})(.{3})(.{3})/, '$1-$2-8$3-8$4-')}`;
}

function itemComponent(item: Item, sighting: Occurrences | undefined): object {
  return {
    type: 'data',
    name: plainText(item.name),
    hashes: [{ alg: 'SHA-256', content: fingerprintOf(item).replace('sha256:', '') }].filter(({ content }) =>
      /^[\da-f]{64}$/.test(content),
    ),
    properties: properties({ kind: item.kind, capability: capabilitiesOf(item), ...sighting }),
  };
}

function serverComponent(server: InventoryServer): object {
  const { name, audit, usage } = server;
  const launch = audit?.entry?.launch;
  const found = launchedPackage(server);
  const items = [
    ...new Map(
      [...(usage?.items.values() ?? []), ...(audit?.listing?.items ?? [])].map((item) => [keyOf(item), item]),
    ).values(),
  ];
  const definitions = items.filter(({ kind }) => kind !== 'server' && kind !== 'resource');
  return {
    type: 'application',
    'bom-ref': referenceOf(server),
    name: plainText(name),
    properties: properties({
      source: audit?.source,
      transport: audit?.transport,
      verdict: audit?.verdict,
      findings: audit?.groups.length,
      guarded: String(audit ? isGuarded(audit) : true),
      finding: audit ? undefined : 'unknown-server',
      endpoint: launch && launch.transport !== 'stdio' ? parseAddress(launch.url)?.host : undefined,
      ...usage?.overall,
      capability: [...new Set(definitions.flatMap(capabilitiesOf))].sort(),
      reachedHost: [...(usage?.hosts ?? [])].sort(),
      reachedPath: [...(usage?.paths ?? [])].sort(),
    }),
    components: [
      ...(found ? [packageComponent(found, packageReferenceOf(server), audit)] : []),
      ...definitions.map((item) =>
        itemComponent(item, item.kind === 'tool' ? usage?.byTool.get(item.name) : undefined),
      ),
    ],
  };
}

/** CycloneDX 1.6. A server that only the traces know is put up for review, and gets no verdict. */
export function billOfMaterials(servers: readonly InventoryServer[], timestamp: string): string {
  const components = servers.map(serverComponent);
  const { id, summary, remedy } = ruleInfo('unknown-server');
  const unknown = servers.filter(({ audit }) => !audit).map((server) => ({ ref: referenceOf(server) }));
  const bom = {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    serialNumber: serialNumberOf(timestamp + JSON.stringify(components)),
    version: 1,
    metadata: { timestamp, tools: { components: [{ type: 'application', name: 'Toolvet', version }] } },
    components,
    // A component with no entry here has unknown dependencies, which is true of the packages and the other servers.
    dependencies: servers
      .filter(launchedPackage)
      .map((server) => ({ ref: referenceOf(server), dependsOn: [packageReferenceOf(server)] })),
    vulnerabilities:
      unknown.length > 0
        ? [{ id, description: summary, recommendation: remedy, analysis: { state: 'in_triage' }, affects: unknown }]
        : [],
  };
  return `${jsonText(bom)}\n`;
}
