// Usage: npm run bench:capabilities -- SHARED_FOLDER [odd|even] [--errors]
// The labels are model-labelled, from each tool's whole definition and with no sight of the code.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { CAPABILITIES, capabilitiesOf, type Capability } from '../../../src/core/capabilities/capabilities';
import type { JsonObject } from '../../../src/core/json';
import { itemOf, type Item } from '../../../src/core/listing/item';
import { readSavedListing } from '../../../src/core/listing/saved';

const [shared, ...options] = process.argv.slice(2);
const readJson = (...steps: string[]) => JSON.parse(readFileSync(path.join(...steps), 'utf8'));
const labels: Record<string, Record<string, Capability[]>> = readJson(__dirname, 'capability-labels.json');

const tools = Object.keys(labels)
  .filter((_, index) => !options.includes(index % 2 ? 'odd' : 'even'))
  .flatMap((server) => {
    const { items } = readSavedListing(readJson(shared, 'captures', `${server}.json`))!;
    return Object.entries(labels[server]).map(([name, expected]) => {
      const item = items.find((each) => each.kind === 'tool' && each.name === name)!;
      return { title: `${server}/${name}`, item, expected };
    });
  });

const withoutHints = ({ definition }: Item) => itemOf('tool', { ...(definition as JsonObject), annotations: null });
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(0)}% (${part}/${whole})`;

function score(capability: Capability, view: (item: Item) => Item) {
  const found = tools.filter(({ item }) => capabilitiesOf(view(item)).includes(capability));
  const wanted = tools.filter(({ expected }) => expected.includes(capability));
  const right = found.filter((tool) => wanted.includes(tool));
  const titles = (list: typeof tools) => list.filter((tool) => !right.includes(tool)).map(({ title }) => title);
  return {
    precision: percent(right.length, found.length),
    recall: percent(right.length, wanted.length),
    errors: `${capability}\n  wrong: ${titles(found).join(' ')}\n  missed: ${titles(wanted).join(' ')}`,
  };
}

console.log(`${tools.length} tools`);
console.table(
  Object.fromEntries(
    CAPABILITIES.map((capability) => {
      const { precision, recall, errors } = score(capability, (item) => item);
      if (options.includes('--errors')) console.log(errors);
      return [capability, { precision, recall, 'recall without hints': score(capability, withoutHints).recall }];
    }),
  ),
);
