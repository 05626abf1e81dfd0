import { defineRule } from '../engine/rule';
import { disguiseOf, spelledOut } from '../text/names';
import { Trait } from '../text/traits';

const MESSAGES = {
  invisible: 'Has invisible characters in a name.',
  'look-alike': 'Has a name with letters that only look like Latin ones.',
} as const;

export const homoglyphName = defineRule({
  id: 'homoglyph-name',
  severity: 'high',
  inResults: 'never',
  summary: 'Has a name with invisible characters, or with letters of another script that pass for Latin ones.',
  why: 'The name looks like one that you trust, and is another.',
  remedy: 'Disable the server.',
  evasions: ['Look-alikes within ASCII, which `tool-name-collision` finds only when the real tool is listed too.'],
  techniques: ['SAF-T1004', 'SAF-T1405'],
  traits: Trait.unusual,
  checkField({ text, trail, inKey }, { item }) {
    // A resource is named after the user's own file or row.
    const isName = inKey
      ? trail?.parent?.step === 'properties'
      : trail?.step === 'name' && !trail.parent && item.kind !== 'resource';
    const disguise = isName ? disguiseOf(text) : undefined;
    return (
      disguise && [
        {
          span: { start: 0, end: text.length },
          severity: inKey ? 'medium' : 'high',
          message: MESSAGES[disguise],
          decoded: spelledOut(text),
        },
      ]
    );
  },
  flags: [
    { tool: { name: '«re\u0430d_file»' } },
    { tool: { name: '«read\u200b_file»' } },
    { tool: { name: '«\uff52ead_file»' } },
  ],
  allows: [
    { tool: { name: 'читать_файл' } },
    { tool: { name: 'get_天气' } },
    { tool: { name: 'größe_ändern' } },
    { tool: { name: 'فایل\u200cها' } },
  ],
});
