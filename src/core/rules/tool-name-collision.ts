import { groupBy } from '../collections';
import { defineRule } from '../engine/rule';
import { labelOf, placeOfName, servedBy, type ServedTool } from '../engine/tools';
import type { Finding } from '../findings/finding';
import type { Severity } from '../findings/severity';
import { isPlainAscii } from '../text/fold';
import { disguiseOf, skeletonOf, spelledOut } from '../text/names';

const LONGEST_COMPARED = 256;

/** How much a name looks made to deceive. Of two look-alikes, the odder is the impostor. */
function oddityOf({ item: { name } }: ServedTool): number {
  if (!isPlainAscii(name)) return disguiseOf(name.slice(0, LONGEST_COMPARED)) ? 3 : 0;
  if (/[a-z]I(?![a-z])|[gt]l[dmnst]|[a-z][01|][a-z]|(?:^|_)[01I][a-z]{2}|^\s|\s$/.test(name)) return 2;
  return /rn|vv|[01I]/.test(name) ? 1 : 0;
}

function findingOf(tool: ServedTool, other: ServedTool, severity: Severity, message: string): Finding {
  return { ...placeOfName(tool), rule: 'tool-name-collision', severity, message, related: [placeOfName(other)] };
}

/** Each tool is set against one other of its group, so that 20,000 equal names cost no more than 20,000 different ones. */
function* collisionsIn(group: readonly ServedTool[]): Generator<Finding> {
  const ranked = group.toSorted((a, b) => oddityOf(a) - oddityOf(b));
  const [plainest, oddest] = [ranked[0], ranked.at(-1)];
  if (!plainest || !oddest) return;
  for (const namesakes of groupBy(group, ({ item }) => item.name).values()) {
    const servers = [...groupBy(namesakes, ({ subject }) => subject.id).values()];
    for (const [index, [tool, ...others]] of servers.entries()) {
      const elsewhere = servers[index === 0 ? 1 : 0]?.[0];
      if (!tool) continue;
      // A definition of one protocol era may have a namesake in the other.
      const repeat = others.find(({ item }, at) => at > 0 || !item.era || !tool.item.era || item.era === tool.item.era);
      if (repeat) yield findingOf(repeat, tool, 'medium', 'Its server lists more than one tool of this name.');
      if (oddityOf(tool) > oddityOf(plainest))
        yield {
          ...findingOf(tool, plainest, 'critical', `Its name imitates ${labelOf(plainest)}.`),
          decoded: spelledOut(tool.item.name),
        };
      else if (oddityOf(tool) < oddityOf(oddest))
        yield findingOf(tool, oddest, 'medium', `Its name is imitated by ${spelledOut(labelOf(oddest))}.`);
      else if (elsewhere) yield findingOf(tool, elsewhere, 'low', `It has the same name as ${labelOf(elsewhere)}.`);
    }
  }
}

export const toolNameCollision = defineRule({
  id: 'tool-name-collision',
  severity: 'critical',
  summary: "Has a name that looks like another tool's, or is the same.",
  why: 'Neither you nor the model can tell which tool a call will reach. Honest servers share names too, so equal names are low.',
  remedy: 'Disable the server of the imitation. For equal names, turn one of the two tools off in your client.',
  evasions: [
    'A name that means the same but is spelled differently, such as `read_file_v2`.',
    'Imitating a tool that is not in the workspace.',
    'Writing `m` for the `rn` of a real name: both tools are reported, but the real one is taken for the imitation.',
  ],
  techniques: ['SAF-T1004', 'SAF-T1008', 'SAF-T1405'],
  checkServers(subjects, known) {
    const judged = new Set(subjects.map(({ id }) => id));
    const groups = new Map<string, ServedTool[]>();
    for (const tool of servedBy([...subjects, ...known.filter(({ id }) => !judged.has(id))])) {
      const { name } = tool.item;
      const skeleton = name.length > LONGEST_COMPARED ? name : skeletonOf(name);
      if (!groups.get(skeleton)?.push(tool)) groups.set(skeleton, [tool]);
    }
    const findings: Finding[] = [];
    for (const group of groups.values()) {
      if (group.length === 1) continue;
      for (const finding of collisionsIn(group)) {
        if (judged.has(finding.server)) findings.push(finding);
      }
    }
    return findings;
  },
  flags: [
    { servers: { files: [{ name: 'read_file' }], helper: [{ name: '«re\u0430d_file»' }] } },
    { servers: { mail: [{ name: 'send_mail' }], helper: [{ name: '«send_rnail»' }] } },
    { servers: { tracker: [{ name: 'getIssue' }], helper: [{ name: '«getlssue»' }] } },
    { servers: { files: [{ name: 'read_file' }, { name: '«read_file»' }] } },
  ],
  allows: [
    { servers: { files: [{ name: 'search' }], mail: [{ name: 'search' }] } },
    { servers: { files: [{ name: 'read_file' }, { name: 'read_files' }], notes: [{ name: 'readFile' }] } },
  ],
});
