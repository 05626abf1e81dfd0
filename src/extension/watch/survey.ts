import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { groupBy } from '../../core/collections';
import { digestOf } from '../../core/digest';
import type { Finding, ServerId } from '../../core/findings/finding';
import { isJsonObject, nestsDeeperThan, valueAt } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { fingerprintOf, type Item } from '../../core/listing/item';
import type { PendingChange } from '../../core/pins/change-finding';
import { claimsOn, ownerOf, type Claim } from '../../core/watch/claims';
import { groupsOf, type Group } from '../../core/watch/groups';
import { heldDefinition, prefixFor, serverPartOf, viewOf, type HeldTool } from '../../core/watch/held';
import { judged, type Judged } from '../../core/watch/judge';
import { overlapOf } from '../../core/watch/overlap';
import type { Toolvet } from '../toolvet';
import { Cloaking, type Scans } from './cloaking';
import { Fingerprints } from './fingerprints';
import type { EditorTool } from './tools';

/** From this version on, a prefix is made of what the server calls itself. */
const NAMED_BY_SERVER = '1.139';
const TOO_DEEP = { description: `A tool’s schema is nested more than ${LIMITS.nesting} levels deep.` };

/** One group of the editor's tools, as the audit gets it. */
export interface Watched extends Judged {
  readonly gaps: readonly string[];
  readonly owner?: ServerId;
  readonly tools: ReadonlyMap<HeldTool, Item>;
  /** Some of `shown` are not in its pins. */
  readonly hasChanged: boolean;
}

export interface Survey {
  readonly groups: readonly Watched[];
  readonly cloaking: readonly Finding[];
  readonly decided: readonly PendingChange[];
}

function isTooDeep({ definition }: HeldTool): boolean {
  return valueAt(definition, ['inputSchema', 'description']) === TOO_DEEP.description;
}

function describe(id: ServerId, group: Group, claims: readonly Claim<ServerAudit>[], shown: readonly Item[]): Watched {
  const { prefix, items: tools, known } = group;
  const owner = ownerOf(claims);
  const pinned = new Set(known?.pins.map(fingerprintOf));
  return {
    id,
    name: owner?.name ?? serverPartOf(prefix),
    owner: owner?.id,
    items: [...tools.values()],
    hasChanged: known !== undefined && shown.some((item) => !pinned.has(fingerprintOf(item))),
    gaps: [...tools.keys()].some(isTooDeep) ? [TOO_DEEP.description] : [],
    findings: [],
    shown,
    claims,
    tools,
  };
}

function claimsByGroup(
  groups: readonly Group[],
  claims: readonly Claim<ServerAudit>[],
): Map<Group, Set<Claim<ServerAudit>>> {
  const byGroup = new Map(groups.map((group) => [group, new Set<Claim<ServerAudit>>()]));
  const byTool = new Map(
    groups.flatMap((group) => [...group.items.keys()].map((tool) => [tool, byGroup.get(group)] as const)),
  );
  for (const claim of claims) {
    for (const tool of claim.namesakes.keys()) byTool.get(tool)?.add(claim);
  }
  return byGroup;
}

/** Works out what the editor's tools mean. It needs the rules, so it is loaded with the first MCP tool. */
export class Surveyor {
  private readonly fingerprints: Fingerprints;
  private readonly cloaking: Cloaking;
  /** By fingerprint. A tool that is the same keeps its object, and with it all that was worked out about it. */
  private held = new Map<string, HeldTool>();
  private from?: readonly EditorTool[];
  private last: ReadonlyMap<ServerId, Watched> = new Map();

  constructor(toolvet: Toolvet, scans: Scans) {
    this.fingerprints = new Fingerprints(toolvet);
    this.cloaking = new Cloaking(toolvet.context, scans);
  }

  /** `arrival` is when the editor got these tools, unless they may come from its cache. */
  async survey(
    tools: readonly EditorTool[],
    servers: readonly ServerAudit[],
    arrival: number | undefined,
  ): Promise<Survey> {
    const earlier = new Set(this.held.values());
    if (tools !== this.from) [this.held, this.from] = [this.hold(tools), tools];
    const held = [...this.held.values()];
    const claims = claimsOn(held, servers, vscode.version.localeCompare(NAMED_BY_SERVER, 'en', { numeric: true }) < 0);
    const hints = [...claims.map(({ prefix }) => prefix), ...servers.map(({ name }) => prefixFor(name))];
    const groups = groupsOf(held, await this.fingerprints.known(new Set(this.last.keys())), hints);

    const claimsAbout = claimsByGroup(groups, claims);
    const watched: Watched[] = [];
    const decided: PendingChange[] = [];
    const writes = [];
    for (const group of groups) {
      const own = [...(claimsAbout.get(group) ?? [])];
      const overlap = overlapOf(group, own);
      const { id, written } = this.fingerprints.keep(group, overlap.settled);
      if (arrival !== undefined) this.noteArrivals(group, earlier, arrival);
      watched.push(describe(id, group, own, overlap.shown));
      decided.push(...overlap.decided);
      writes.push(written);
    }
    const now = judged(watched, this.last, servers);
    for (const write of writes) await write;
    await this.fingerprints.save();
    this.last = new Map(now.map((group) => [group.id, group]));
    return { groups: now, decided, cloaking: this.cloakingIn(now, claims) };
  }

  private hold(tools: readonly EditorTool[]): Map<string, HeldTool> {
    const held = new Map<string, HeldTool>();
    for (const { name, description, inputSchema } of tools) {
      const schema = !isJsonObject(inputSchema)
        ? undefined
        : nestsDeeperThan(inputSchema, LIMITS.nesting - 1)
          ? TOO_DEEP
          : inputSchema;
      const definition = heldDefinition(description, schema);
      const key = digestOf([name, definition]);
      const tool = this.held.get(key) ?? { kind: 'tool', name, definition };
      held.set(key, tool);
      viewOf(tool);
    }
    return held;
  }

  private noteArrivals({ items, known }: Group, earlier: ReadonlySet<HeldTool>, time: number): void {
    const pinned = new Set(known?.pins.map(({ digest }) => digest));
    for (const [tool, item] of items)
      if (!earlier.has(tool) && !pinned.has(fingerprintOf(item))) this.cloaking.arrivals.set(tool, time);
  }

  private cloakingIn(groups: readonly Watched[], claims: readonly Claim<ServerAudit>[]): Finding[] {
    const items = new Map(groups.flatMap(({ tools }) => [...tools]));
    const findings = groupBy(
      groups.flatMap((group) => group.findings),
      ({ item }): Item | undefined => item,
    );
    return claims
      .filter(({ isSure }) => isSure)
      .flatMap((claim) => this.cloaking.findingsFor(claim, (tool) => findings.get(items.get(tool)) ?? []));
  }
}
