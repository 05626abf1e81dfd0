import { latinTwinOf } from '../../text/confusables';
import { commandsOf } from '../commands';
import { packagesIn, type Package } from '../package';
import { KNOWN_PACKAGES } from './known-packages';
import { hitOn, type ConfigRule } from './rule';

interface Part {
  readonly text: string;
  /** Equal for texts that the eye confuses. */
  readonly shape: string;
}

interface Name {
  readonly whole: Part;
  /** The npm scope or image namespace, which only its owner can publish to. */
  readonly owner: Part;
  readonly base: Part;
}

const LONGEST_NAME = 214;
/** Reference servers that exist only on PyPI, so that the same name on npm is someone else's. */
const PYPI_ONLY = /^mcp-server-(?:fetch|git|time)$/;

let known: ReadonlyMap<string, readonly Name[]> | undefined;

export const lookalikePackage: ConfigRule = {
  id: 'lookalike-package',
  severity: 'medium',
  summary: 'A package’s name is one slip away from a well-known server’s.',
  why: 'Attackers publish under such names, and the package runs as soon as the server starts.',
  remedy: 'Compare the name with the publisher’s own instructions before you start the server.',
  evasions: [
    'Imitating a server that is not on Toolvet’s list.',
    'The same name under an unrelated scope, which honest forks use too.',
  ],
  techniques: ['SAF-T1003', 'SAF-T1004'],
  check: ({ written }) =>
    commandsOf(written)
      .flatMap(packagesIn)
      .flatMap((use) => {
        const original = originalOf(use);
        return original === undefined
          ? []
          : hitOn(use.word, `This name looks like ${original}, but is another package.`);
      }),
  flags: [
    '{ "command": "npx", "args": ["«@modelcontextprotocoll/server-filesystem@1.0.0»"] }',
    '{ "command": "npx", "args": ["«modelcontextprotocol-server-memory»"] }',
    '{ "command": "npx", "args": ["«chrome-devtoosl-mcp»"] }',
    '{ "command": "uvx", "args": ["«mcp-sever-git»"] }',
    '{ "command": "npx", "args": ["«mcp-server-fetch»"] }',
  ],
  allows: [
    '{ "command": "npx", "args": ["@modelcontextprotocol/server-filesystem"] }',
    '{ "command": "npx", "args": ["@example/server-filesystem"] }',
    '{ "command": "uvx", "args": ["mcp_server_git"] }',
    '{ "command": "uvx", "args": ["mcp-server-gist"] }',
    '{ "command": "docker", "args": ["run", "docker.io/mcp/fetch"] }',
  ],
};

function originalOf({ ecosystem, name }: Package): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  if (ecosystem === 'npm' && PYPI_ONLY.test(name)) return `${name} of PyPI`;
  known ??= new Map(
    Object.entries(KNOWN_PACKAGES).map(([key, names]) => [key, names.match(/\S+/g)?.map(nameOf) ?? []]),
  );
  const originals = known.get(ecosystem) ?? [];
  const used = nameOf(
    ecosystem === 'pypi' ? name.toLowerCase().replaceAll(/[_.]/g, '-') : name.replace(/^docker\.io\//, ''),
  );
  if (
    originals.some(
      ({ whole, owner }) => whole.text === used.whole.text || (owner.text !== '' && owner.text === used.owner.text),
    )
  )
    return undefined;
  return originals.find((original) => imitates(used, original))?.whole.text;
}

function imitates(used: Name, original: Name): boolean {
  if (original.owner.text === '') return used.owner.text === '' && isSlip(used.base, original.base);
  if (used.owner.text !== '') return isSlip(used.owner, original.owner) && isSlip(used.base, original.base);
  // `playwright-mcp` and its like are how many honest packages are named.
  return isSlip(used.base, original.whole) && distinctive(original.base.text) !== '';
}

/** One changed letter makes another word of a short name, so there only the filler may differ, or the letters' order. */
function isSlip({ text: used, shape: a }: Part, { text: original, shape: b }: Part): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  const core = distinctive(original);
  const lettersOf = (text: string): string => [...text.replaceAll(/(.)\1/g, '$1')].sort().join('');
  return (
    a === b ||
    (isOneEditApart(a, b) &&
      (core.length >= 6 || (core !== '' && used.split('-').includes(core)) || lettersOf(a) === lettersOf(b)))
  );
}

function nameOf(whole: string): Name {
  const slash = whole.lastIndexOf('/');
  const partOf = (text: string): Part => ({ text, shape: shapeOf(text) });
  return {
    whole: partOf(whole),
    owner: partOf(whole.slice(0, Math.max(slash, 0))),
    base: partOf(whole.slice(slash + 1)),
  };
}

function distinctive(name: string): string {
  return name.replaceAll(/mcp|server|[^a-z\d]/g, '');
}

function shapeOf(name: string): string {
  const latin = name
    .replaceAll(/[^ -~]/gu, latinTwinOf)
    .replaceAll(/[1I]/g, 'l')
    .toLowerCase();
  return latin
    .replaceAll(/[@/_.-]/g, '')
    .replaceAll('0', 'o')
    .replaceAll('rn', 'm');
}

function isOneEditApart(a: string, b: string): boolean {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const [x, y] = [a.slice(same), b.slice(same)];
  return (
    x.slice(1) === y.slice(1) || x.slice(1) === y || x === y.slice(1) || x === y.charAt(1) + y.charAt(0) + y.slice(2)
  );
}
