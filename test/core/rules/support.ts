import { itemOf } from '../../../src/core/listing/item';
import { inspect } from '../../../src/core/rules/inspect';

export function server(name, tools, extra = {}) {
  return { id: name, name, items: tools.map((tool) => itemOf('tool', tool)), ...extra };
}

export function findingsOf(...subjects) {
  return inspect(subjects);
}

/** The servers of a rule's example, without its «» marks. */
export function subjectsOf(example) {
  const bare = JSON.parse(JSON.stringify(example).replace(/[«»]/g, ''));
  const servers = bare.servers ?? { example: [bare.tool ?? { name: 'example', description: bare }] };
  return Object.entries(servers).map(([name, tools]) => server(name, tools));
}

export function markedText({ item, path, inKey, span }) {
  const text = inKey ? path.at(-1) : path.reduce((value, step) => value[step], item.definition);
  return text.slice(span.start, span.end);
}
