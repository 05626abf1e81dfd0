/** In lower case unless `keepsCase`, without Windows' ways to respell a name, and with dot segments resolved. `climbs` counts the `..` left over. */
export function segmentsOf(path: string, keepsCase = false): { readonly segments: string[]; readonly climbs: number } {
  const plain = path.replace(/^file:(?:\/\/[^/]{0,256}(?=\/))?([^#?]*).*/is, '$1').replace(/(?:\0|::\$data).*/is, '');
  const segments: string[] = [];
  let climbs = 0;
  for (const segment of (keepsCase ? plain : plain.toLowerCase()).split(/[/\\]/)) {
    if (segment === '..') climbs += Number(segments.pop() === undefined);
    else if (segment !== '' && segment !== '.') segments.push(segment.replace(/(?<=\w)[. ]{1,8}$/, ''));
  }
  return { segments, climbs };
}
