import { defineRule } from '../engine/rule';
import { labelOf, placeOfName, servedBy, type ServedTool } from '../engine/tools';
import { can, type Capability } from '../capabilities/capabilities';

/** Different tools tell the story best, but one tool may play two parts. */
function cast(tools: readonly ServedTool[], part: Capability, taken: readonly ServedTool[]): ServedTool | undefined {
  const plays = ({ item }: ServedTool): boolean => can(item, part);
  return tools.find((tool) => !taken.includes(tool) && plays(tool)) ?? taken.find(plays);
}

export const toxicFlow = defineRule({
  id: 'toxic-flow',
  severity: 'low',
  summary:
    'The workspace has a tool that reads untrusted content, one that reads private data, and one that can send data out.',
  why: 'With all three, an instruction planted in a web page or an issue can make the agent leak your data, though every server is honest.',
  remedy: 'Keep the confirmation prompt on for the tool that sends, or do not enable all three in one session.',
  evasions: [
    'Tools whose names and first sentences do not say what they do.',
    "The client's built-in tools, which are not listed.",
  ],
  techniques: ['SAF-T1102', 'SAF-T1703', 'SAF-T1914'],
  checkServers(subjects) {
    const tools = servedBy(subjects);
    const source = cast(tools, 'reads-untrusted', []);
    const reader = source && cast(tools, 'reads-private', [source]);
    const sender = reader && cast(tools, 'sends', [source, reader]);
    if (!sender) return [];
    const message = `${labelOf(source)} reads untrusted content, ${labelOf(reader)} reads private data, and ${labelOf(sender)} can send it out.`;
    return [
      {
        ...placeOfName(sender),
        rule: 'toxic-flow',
        severity: 'low',
        message,
        related: [source, reader].map(placeOfName),
      },
    ];
  },
  flags: [
    { servers: { web: [{ name: 'search_web' }], files: [{ name: 'read_file' }], mail: [{ name: '«send_email»' }] } },
  ],
  allows: [{ servers: { web: [{ name: 'search_web' }], files: [{ name: 'read_file' }] } }],
});
