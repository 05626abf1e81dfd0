import * as vscode from 'vscode';
import type { ServerAudit } from '../../core/audit/audit';
import { groupBy } from '../../core/collections';
import { digestOf } from '../../core/digest';
import type { Finding, ServerId } from '../../core/findings/finding';
import { isJsonObject, nestsDeeperThan } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { fingerprintOf, type Item } from '../../core/listing/item';
import type { PendingChange } from '../../core/pins/change-finding';
import { inspect, type Subject } from '../../core/rules/inspect';
import type { Steps } from '../../core/steps';
import { claimsOn, type Claim } from '../../core/watch/claims';
import { groupsOf, type Group } from '../../core/watch/groups';
import { heldDefinition, prefixFor, serverPartOf, viewOf, type HeldTool } from '../../core/watch/held';
import { overlapOf } from '../../core/watch/overlap';
import { pace } from '../../host/pace';
import type { Toolvet } from '../toolvet';
import { Cloaking, type Scans } from './cloaking';
import { Fingerprints } from './fingerprints';
import type { EditorTool } from './poll';

/** From this version on, a prefix is made of what the server calls itself. */
const NAMED_BY_SERVER = '1.139';
const TOO_DEEP = { description: 'The schema is nested too deeply to be checked.' };

/** One group of the editor's tools, as the audit gets it. */
export interface Watched extends Subject {
  /** Those of `items` that no configured server tells about. */
  readonly shown: readonly Item[];
  readonly findings: readonly Finding[];
  readonly gaps: readonly string[];
  readonly claims: readonly Claim<ServerAudit>[];
  readonly tools: ReadonlyMap<HeldTool, Item>;
}

export interface Survey {
  readonly groups: readonly Watched[];
  readonly cloaking: readonly Finding[];
  readonly decided: readonly PendingChange[];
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
  async survey(tools: readonly EditorTool[], servers: readonly ServerAudit[], arrival: number | undefined): Promise<Survey> {
    const earlier = new Set(this.held.values());
    if (tools !== this.from) [this.held, this.from] = [await pace(this.hold(tools)), tools];
    const held = [...this.held.values()];
    const claims = await pace(
      claimsOn(held, servers, vscode.version.localeCompare(NAMED_BY_SERVER, 'en', { numeric: true }) < 0),
    );
    const hints = [...claims.map(({ prefix }) => prefix), ...servers.map(({ name }) => prefixFor(name))];
    const groups = await pace(groupsOf(held, await this.fingerprints.known(new Set(this.last.keys())), hints));

    const groupOf = new Map(groups.flatMap((group) => [...group.items.keys()].map((tool) => [tool, group] as const)));
    const watched: Watched[] = [];
    const decided: PendingChange[] = [];
    const writes = [];
    for (const group of groups) {
      const own = claims.filter(({ namesakes }) => [...namesakes.keys()].some((tool) => groupOf.get(tool) === group));
      const overlap = await pace(overlapOf(group, own));
      const { id, written } = this.fingerprints.keep(group, overlap.settled);
      if (arrival !== undefined) this.noteArrivals(group, earlier, arrival);
      watched.push(this.describe(id, group, own, overlap.shown));
      decided.push(...overlap.decided);
      writes.push(written);
    }
    const [judged] = await Promise.all([this.judge(watched, servers), ...writes]);
    await this.fingerprints.save();
    this.last = new Map(judged.map((group) => [group.id, group]));
    return { groups: judged, decided, cloaking: this.cloakingIn(judged, claims) };
  }

  private *hold(tools: readonly EditorTool[]): Steps<Map<string, HeldTool>> {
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
      yield;
    }
    return held;
  }

  private noteArrivals({ items, known }: Group, earlier: ReadonlySet<HeldTool>, time: number): void {
    const pinned = new Set(known?.pins.map(({ digest }) => digest));
    for (const [tool, item] of items)
      if (!earlier.has(tool) && !pinned.has(fingerprintOf(item))) this.cloaking.arrivals.set(tool, time);
  }

  private describe(
    id: ServerId,
    { prefix, items: tools }: Group,
    claims: readonly Claim<ServerAudit>[],
    shown: readonly Item[],
  ): Watched {
    const [owner, ...others] = claims.filter(({ isSure }) => isSure);
    const isTooDeep = ({ definition }: HeldTool): boolean =>
      isJsonObject(definition.inputSchema) && definition.inputSchema.description === TOO_DEEP.description;
    const gaps = [...tools.keys()].some(isTooDeep)
      ? [`A tool’s schema is nested more than ${LIMITS.nesting} levels deep.`]
      : [];
    const name = owner && others.length === 0 ? owner.server.name : serverPartOf(prefix);
    return { id, name, items: [...tools.values()], shown, findings: [], gaps, claims, tools };
  }

  /** Only a group that shows something new is judged again. A server that claims a group is no neighbour of it. */
  private async judge(groups: readonly Watched[], servers: readonly ServerAudit[]): Promise<Watched[]> {
    const isSame = ({ id, shown }: Watched): boolean => {
      const before = this.last.get(id)?.shown ?? [];
      return before.length === shown.length && before.every((item, index) => item === shown[index]);
    };
    const fresh = new Set(groups.filter((group) => group.shown.length > 0 && !isSame(group)));
    const claiming = new Set(groups.flatMap(({ claims }) => claims.map(({ server }) => server)));
    const neighbours = [
      ...groups.filter((group) => !fresh.has(group)),
      ...servers
        .filter((server) => !claiming.has(server))
        .map(({ id, name, listing }) => ({ id, name, items: listing?.items ?? [] })),
    ];
    const found = groupBy(fresh.size > 0 ? await pace(inspect([...fresh], neighbours)) : [], ({ server }) => server);
    return groups.map((group) => {
      const shown = new Set(group.shown);
      const findings = (fresh.has(group) ? found.get(group.id) : this.last.get(group.id)?.findings) ?? [];
      return { ...group, findings: findings.filter(({ item }) => shown.has(item)) };
    });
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
