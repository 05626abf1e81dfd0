/** The hash of an ordered pair. It has 30 bits, which V8 keeps unboxed, mixed well enough for the low ones to index a table. */
export function pair(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x2c1b3c6d) ^ second, 0x297a2d39);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
