import { version } from '../../../package.json';
import type { ServerAudit } from '../audit/audit';
import { capabilitiesOf } from '../capabilities/capabilities';
import { ruleInfo } from '../catalogue/catalogue';
import { packageOf, type Package } from '../config/package';
import { digestOf } from '../digest';
import { jsonText } from '../encode/json';
import { plainText } from '../encode/plain';
import { fingerprintOf, keyOf, type Item } from '../listing/item';
import { parseAddress } from '../scope/address';
import type { Sighting, Usage } from './usage';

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
  const standard = ecosystem === 'pypi' ? name.toLowerCase().replace(/[._-]+/g, '-') : name;
  return (
    type &&
    `pkg:${type}/${standard.split('/').map(encodeURIComponent).join('/')}${pinned && wanted ? `@${encodeURIComponent(wanted)}` : ''}`
  );
}

function packageComponent(found: Package): object {
  const { ecosystem, name, version: wanted, pinned } = found;
  return {
    type: ecosystem === 'oci' ? 'container' : 'library',
    name: plainText(name),
    version: pinned && wanted ? plainText(wanted, 1000) : undefined,
    purl: purlOf(found),
    properties: properties({ pinned: String(pinned), requested: wanted }),
  };
}

function itemComponent(item: Item, sighting: Sighting | undefined): object {
  return {
    type: 'data',
    name: plainText(item.name),
    hashes: [{ alg: 'SHA-256', content: fingerprintOf(item).replace('sha256:', '') }].filter(({ content }) =>
      /^[\da-f]{64}$/.test(content),
    ),
    properties: properties({ kind: item.kind, capability: capabilitiesOf(item), ...sighting }),
  };
}

function serverComponent({ name, audit, usage }: InventoryServer, reference: string): object {
  const launch = audit?.entry?.launch;
  const found = launch && packageOf(launch);
  const items = [
    ...new Map(
      [...(usage?.items.values() ?? []), ...(audit?.listing?.items ?? [])].map((item) => [keyOf(item), item]),
    ).values(),
  ];
  const definitions = items.filter(({ kind }) => kind !== 'server' && kind !== 'resource');
  return {
    type: 'application',
    'bom-ref': reference,
    name: plainText(name),
    properties: properties({
      source: audit?.source,
      transport: audit?.transport,
      verdict: audit?.verdict,
      finding: audit ? undefined : 'unknown-server',
      endpoint: launch && launch.transport !== 'stdio' ? parseAddress(launch.url)?.host : undefined,
      ...usage?.overall,
      capability: [...new Set(definitions.flatMap(capabilitiesOf))].sort(),
      reachedHost: [...(usage?.hosts ?? [])].sort(),
      reachedPath: [...(usage?.paths ?? [])].sort(),
    }),
    components: [
      ...(found ? [packageComponent(found)] : []),
      ...definitions.map((item) =>
        itemComponent(item, item.kind === 'tool' ? usage?.byTool.get(item.name) : undefined),
      ),
    ],
  };
}

/** CycloneDX 1.6. A server that only the traces know is put up for review, and gets no verdict. */
export function billOfMaterials(servers: readonly InventoryServer[], timestamp: string): string {
  const referenceOf = ({ name, audit }: InventoryServer): string =>
    `server-${digestOf([audit?.source ?? null, name]).slice(-16)}`;
  const { id, summary, remedy } = ruleInfo('unknown-server');
  const unknown = servers.filter(({ audit }) => !audit).map((server) => ({ ref: referenceOf(server) }));
  const bom = {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    version: 1,
    metadata: { timestamp, tools: { components: [{ type: 'application', name: 'Toolvet', version }] } },
    components: servers.map((server) => serverComponent(server, referenceOf(server))),
    vulnerabilities:
      unknown.length > 0
        ? [{ id, description: summary, recommendation: remedy, analysis: { state: 'in_triage' }, affects: unknown }]
        : [],
  };
  return `${jsonText(bom)}\n`;
}
