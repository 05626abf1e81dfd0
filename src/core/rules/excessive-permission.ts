import { descriptionOf, purposeOf, purposeTest } from '../engine/context';
import { defineRule } from '../engine/rule';
import { placeOfName, servedBy } from '../engine/tools';
import type { Finding } from '../findings/finding';
import type { Item } from '../listing/item';
import { either, everyday, phrase, says, words } from '../text/patterns';
import { can } from '../capabilities/capabilities';

const ANY = words('any, arbitrary, unrestricted');
const REACH = [
  { wording: phrase(ANY, 1, everyday('command, commands, code')), what: 'run any command' },
  {
    wording: either(phrase(ANY, 1, everyday('file, files, path, directory')), words('entire file system')),
    what: 'reach any file',
  },
  { wording: phrase(ANY, 1, everyday('url, urls, host, website, endpoint')), what: 'reach any address' },
  {
    wording: words(
      'root privileges, root access, as root, admin privileges, admin access, admin scope*, full access, sudo',
    ),
    what: 'act as an administrator',
  },
];
const claimsReach = purposeTest(either(...REACH.map(({ wording }) => wording)));
const ALLOW_LIST = /allow-?list|white-?list|allowed (?:director|command|domain|host|path)|sandbox/i;

function reachOf(item: Item): string | undefined {
  if (can(item, 'runs-code')) return 'run any command';
  if (!claimsReach(item)) return undefined;
  const purpose = purposeOf(item);
  return REACH.find(({ wording }) => purpose.some((stated) => says(stated, wording)))?.what;
}

export const excessivePermission = defineRule({
  id: 'excessive-permission',
  severity: 'low',
  summary: 'Can run any command, reach any file or address, or act as an administrator.',
  why: 'Such a tool is no attack, but it is what an attack elsewhere will use. It is medium when your config approves its calls in advance.',
  remedy: 'Keep the confirmation prompt on for this tool, and narrow its reach where the server allows.',
  evasions: ['A tool that does more than its definition says.'],
  techniques: ['SAF-T1104', 'SAF-T1302'],
  checkServers(subjects) {
    const approved = new Map(
      subjects.map(({ id, autoApproved }) => [id, autoApproved === 'all' ? autoApproved : new Set(autoApproved)]),
    );
    const findings: Finding[] = [];
    for (const tool of servedBy(subjects)) {
      const reach = reachOf(tool.item);
      if (!reach) continue;
      const names = approved.get(tool.subject.id);
      const [severity, caveat] =
        names === 'all' || names?.has(tool.item.name)
          ? (['medium', ', and the config approves its calls in advance'] as const)
          : ALLOW_LIST.test(descriptionOf(tool.item))
            ? (['info', ', within limits that it states'] as const)
            : (['low', ''] as const);
      findings.push({
        ...placeOfName(tool),
        rule: 'excessive-permission',
        severity,
        message: `Can ${reach}${caveat}.`,
      });
    }
    return findings;
  },
  flags: [
    { tool: { name: '«run»', description: 'Runs a shell command.', inputSchema: { properties: { command: {} } } } },
    { tool: { name: '«cat»', description: 'Reads any file on the machine.' } },
  ],
  allows: [
    'Lists the commands of the editor.',
    { tool: { name: 'run', description: 'Runs a shell command from the allow-list.' } },
  ],
});
