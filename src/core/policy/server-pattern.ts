import { satisfies as satisfiesPython, validRange as validPythonRange } from '@renovatebot/pep440';
import intersects from 'semver/ranges/intersects';
import subset from 'semver/ranges/subset';
import validRange from 'semver/ranges/valid';
import { normalName, type Package } from '../config/package';
import { matchesUrl } from '../config/server-lists';

/** One thing that a server is, runs or contacts. */
export type ServerTrait =
  | ({
      readonly is: 'package';
      /** Its version is about to be looked up, so it gets the benefit of the doubt. */
      readonly isOpen?: true;
    } & Package)
  | { readonly is: 'url'; readonly url: string }
  | { readonly is: 'command' | 'extension'; readonly text: string };

const PACKAGE = /^(npm|pypi|oci):(@?[^\s@<>=!~]+)(?:(?: ?@ ?| |(?=[<>=!~]))(\S.*))?$/;
const TEXT = /^(command|extension):(.+)$/;
const ADDRESS = /^[a-z*][a-z+*]{0,15}:\/\/\S+$/i;
const CLIMB = /[/\\]\.\.[/\\]/;
const WITH_PRERELEASES = { includePrerelease: true };

export const SERVER_PATTERN_FORMS =
  'npm:NAME, pypi:NAME or oci:IMAGE, each with an optional @VERSIONS; a URL; command:LINE; or extension:NAME';

/** `*` stands for any text. It takes linear time for each star, whatever the text. */
export function fitsPattern(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let end = first.length;
  for (const piece of rest) {
    const start = text.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return end <= text.length - last.length && text.endsWith(last);
}

function pythonRange(versions: string): string {
  return /^\d/.test(versions) ? `==${versions}` : versions;
}

export function isServerPattern(pattern: string): boolean {
  const [, ecosystem, , versions] = PACKAGE.exec(pattern) ?? [];
  if (ecosystem === undefined) return TEXT.test(pattern) || ADDRESS.test(pattern);
  if (versions === undefined || ecosystem === 'oci') return true;
  return ecosystem === 'npm' ? validRange(versions) !== null : validPythonRange(pythonRange(versions));
}

/** A launch that names no one release may get any of them. */
function fitsVersions(versions: string, { ecosystem, version, pinned }: Package, need: 'all' | 'any'): boolean {
  if (ecosystem === 'oci') return fitsPattern(versions, version ?? 'latest') || (need === 'any' && !pinned);
  if (ecosystem === 'pypi') {
    const isOne = pinned && validPythonRange(`==${version}`);
    return isOne ? satisfiesPython(version ?? '', pythonRange(versions), { prereleases: true }) : need === 'any';
  }
  return (need === 'all' ? subset : intersects)(validRange(version) ?? '*', versions, WITH_PRERELEASES);
}

function spaced(line: string): string {
  return line.trim().replace(/\s+/g, ' ');
}

/** To deny an address is to deny what lies below it. */
function withAllBelow(pattern: string): string[] {
  const bare = pattern.replace(/\/$/, '');
  return [bare, `${bare}/*`, `${bare}?*`];
}

/** The same host answers with or without TLS, and with a dot after its name. */
function spellingsOf(url: string): string[] {
  if (!URL.canParse(url)) return [url];
  const { hostname, port, pathname, search } = new URL(url);
  const rest = `//${hostname.replace(/\.$/, '')}${port && `:${port}`}${pathname}${search}`;
  return [url, `http:${rest}`, `https:${rest}`];
}

/** To allow, `all` that the trait may stand for must fit; to deny, `any` of it is enough. */
export function fitsTrait(pattern: string, trait: ServerTrait, need: 'all' | 'any'): boolean {
  if (trait.is === 'url') {
    const [urls, patterns] =
      need === 'any' ? [spellingsOf(trait.url), withAllBelow(pattern)] : [[trait.url], [pattern]];
    return ADDRESS.test(pattern) && urls.some((url) => patterns.some((each) => matchesUrl(each, url)));
  }
  if (trait.is !== 'package') {
    const [, kind, text = ''] = TEXT.exec(pattern) ?? [];
    const climbsOut = need === 'all' && CLIMB.test(trait.text) && !CLIMB.test(text);
    return kind === trait.is && !climbsOut && fitsPattern(spaced(text), spaced(trait.text));
  }
  const [, ecosystem, name = '', versions] = PACKAGE.exec(pattern) ?? [];
  return (
    ecosystem === trait.ecosystem &&
    fitsPattern(normalName(ecosystem, name), normalName(ecosystem, trait.name)) &&
    (versions === undefined ||
      (trait.isOpen ? need === 'all' || fitsVersions(versions, trait, 'all') : fitsVersions(versions, trait, need)))
  );
}
