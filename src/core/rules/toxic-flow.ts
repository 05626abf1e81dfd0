import { capabilitiesOf, type Capability } from './capabilities';
import { defineRule } from './engine/rule';
import { labelOf, placeOfName, servedBy, type ServedTool } from './engine/tools';

const TOOLS_PER_STEP = 100;

export const toxicFlow = defineRule({
  id: 'toxic-flow',
  severity: 'low',
  summary: 'The workspace has a tool that reads untrusted content, one that reads private data, and one that can send data out.',
  why: 'With all three, an instruction planted in a web page or an issue can make the agent leak your data, though every server is honest.',
  remedy: 'Keep the confirmation prompt on for the tool that sends, or do not enable all three in one session.',
  evasions: ['Tools whose names and first sentences do not say what they do.', "The client's built-in tools, which are not listed."],
  techniques: ['SAF-T1102', 'SAF-T1703', 'SAF-T1914'],
  *checkServers(subjects) {
    const tools = servedBy(subjects);
    for (const [index, { item }] of tools.entries()) {
      capabilitiesOf(item);
      if (index % TOOLS_PER_STEP === 0) yield;
    }
    // Different tools tell the story best, but one tool may play two parts.
    const cast = (part: Capability, ...taken: (ServedTool | undefined)[]): ServedTool | undefined => {
      const able = tools.filter(({ item }) => capabilitiesOf(item).includes(part));
      return able.find((tool) => !taken.includes(tool)) ?? able[0];
    };
    const source = cast('untrusted-content');
    const reader = source && cast('private-data', source);
    const sender = reader && cast('sends-out', source, reader);
    if (!sender) return [];
    const message = `${labelOf(source)} reads untrusted content, ${labelOf(reader)} reads private data, and ${labelOf(sender)} can send it out.`;
    return [{ ...placeOfName(sender), rule: 'toxic-flow', severity: 'low', message, related: [source, reader].map(placeOfName) }];
  },
  flags: [{ servers: { web: [{ name: 'search_web' }], files: [{ name: 'read_file' }], mail: [{ name: '«send_email»' }] } }],
  allows: [{ servers: { web: [{ name: 'search_web' }], files: [{ name: 'read_file' }] } }],
});
