import validRange from 'semver/ranges/valid';
import { parseJsonc } from '../config/jsonc';
import { isJsonObject, valueAt } from '../json';
import { isCommonLibrary } from './common-libraries';
import type { Trait } from './trait';

/** Those that a package manager runs for a package from a registry. */
export const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall'];
const DEPENDENCY_LISTS = ['dependencies', 'optionalDependencies', 'peerDependencies'];

export function packageJsonTraits(text: string): Trait[] {
  const { root, locate } = parseJsonc(text);
  const members = (list: string): { name: string; value: string; offset: number }[] => {
    const found = valueAt(root, [list]);
    return Object.entries(isJsonObject(found) ? found : {}).flatMap(([name, value]) =>
      typeof value === 'string' ? { name, value, offset: locate([list, name]).start } : [],
    );
  };
  return [
    ...members('scripts')
      .filter(({ name }) => INSTALL_SCRIPTS.includes(name))
      .map(({ name, value, offset }): Trait => ({ kind: 'script', key: `${name} ${value}`, what: name, offset })),
    // A range may move, but an alias, a repository or an archive is other code under the same name.
    ...DEPENDENCY_LISTS.flatMap(members).flatMap(({ name, value, offset }): Trait | [] => {
      const isFromRegistry = validRange(value) !== null || /^[a-z]+$/.test(value);
      if (isFromRegistry && isCommonLibrary(name)) return [];
      return { kind: 'dependency', key: isFromRegistry ? name : `${name} ${value}`, offset };
    }),
    // A program of the package comes first on the path of its own scripts.
    ...members('bin')
      .filter(({ name }) => /^(?:node|npm|npx|git|sh|bash|ssh|sudo|curl|python3?)$/.test(name))
      .map(({ name, offset }): Trait => ({ kind: 'script', key: name, offset })),
  ];
}

/** A wheel's METADATA. What only an extra needs counts too, since a launch can ask for it. */
export function wheelMetadataTraits(text: string): Trait[] {
  const [headers = ''] = text.split(/\r?\n\r?\n/, 1);
  return Array.from(
    headers.matchAll(/^Requires-Dist: *([\w.-]+)(?:[^@\n;]{0,200}(@ *\S+))?/gim),
    ({ 1: name = '', 2: url = '', index }) => ({
      kind: 'dependency',
      key: name.toLowerCase().replace(/[-_.]+/g, '-') + url,
      what: name,
      offset: index,
    }),
  );
}
