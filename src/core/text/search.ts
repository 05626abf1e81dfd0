/** How many of `sorted` pass `test`, which must hold for a prefix of them. Takes logarithmic time. */
export function countWhile<T>(sorted: readonly T[], test: (element: T) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (test(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
