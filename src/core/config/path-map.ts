import type { JsonPath } from '../json';

/** A map keyed by paths. Joining a path into one string would copy a long key once for each value under it. */
export class PathMap<Value> {
  private value?: Value;
  private children?: Map<string | number, PathMap<Value>>;

  constructor(entries: Iterable<readonly [JsonPath, Value]> = []) {
    for (const [path, value] of entries) this.set(path, value);
  }

  get(path: JsonPath): Value | undefined {
    return this.under(path)?.value;
  }

  /** Defined if `path` is a key or leads to one. */
  under(path: JsonPath): PathMap<Value> | undefined {
    return path.reduce<PathMap<Value> | undefined>((node, step) => node?.children?.get(step), this);
  }

  set(path: JsonPath, value: Value): void {
    path.reduce<PathMap<Value>>((node, step) => node.child(step), this).value = value;
  }

  private child(step: string | number): PathMap<Value> {
    const child = this.children?.get(step) ?? new PathMap<Value>();
    (this.children ??= new Map()).set(step, child);
    return child;
  }
}

export function pathsOf(words: readonly { readonly path: JsonPath }[]): PathMap<true> {
  return new PathMap(words.map(({ path }) => [path, true]));
}

export function wordsByPath<Value extends { readonly path: JsonPath }>(words: readonly Value[]): PathMap<Value[]> {
  const groups = new PathMap<Value[]>();
  for (const word of words) if (!groups.get(word.path)?.push(word)) groups.set(word.path, [word]);
  return groups;
}
