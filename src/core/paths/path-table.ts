import { groupBy } from '../collections';

/**
 * A row's `endings` are the ends of paths, in lower case and parted by white space. `~/` is a user's home folder, and
 * `/**` is a folder with everything below it. A leading or trailing `/` is only for the reader.
 */
export interface PathRow {
  readonly endings: string;
}

interface Ending<Row> {
  readonly row: Row;
  readonly steps: readonly string[];
  readonly isInHome: boolean;
  readonly isTree: boolean;
}

const HOME = /^(?:~[\w.-]*|\$\{?home\}?|%userprofile%|\$env:userprofile|\$\{userhome\}|root)$/;
const WILDCARD = /[*?[]/;

export function endingsOf({ endings }: PathRow): string[] {
  return endings.trim().split(/\s+/);
}

/** Finds the first row that a path belongs to. */
export class PathTable<Row extends PathRow> {
  private readonly endings: readonly Ending<Row>[];
  private readonly byLastStep: ReadonlyMap<string | undefined, readonly Ending<Row>[]>;

  constructor(private readonly rows: readonly Row[]) {
    this.endings = rows.flatMap((row) =>
      endingsOf(row).map((ending) => ({
        row,
        steps: ending.split('/').filter((step) => !['', '~', '**'].includes(step)),
        isInHome: ending.startsWith('~/'),
        isTree: ending.endsWith('/**'),
      })),
    );
    this.byLastStep = groupBy(this.endings, ({ steps }) => steps.at(-1));
  }

  /** `segments` come from `segmentsOf`, and may hold a shell's wildcards. */
  rowAt(segments: readonly string[]): Row | undefined {
    const found: Row[] = [];
    segments.forEach((segment, last) => {
      const isLast = last === segments.length - 1;
      const isPattern = last >= segments.length - 8 && WILDCARD.test(segment);
      for (const ending of (isPattern ? this.endings : this.byLastStep.get(segment)) ?? [])
        if ((isLast || ending.isTree) && endsAt(segments, last, ending)) found.push(ending.row);
    });
    return found.length > 1 ? this.rows.find((row) => found.includes(row)) : found[0];
  }
}

function endsAt(segments: readonly string[], last: number, { steps, isInHome }: Ending<unknown>): boolean {
  const start = last + 1 - steps.length;
  if (start < 0 || (isInHome && !isHome(segments, start))) return false;
  const isHidden = segments[start]?.startsWith('.') === true;
  return steps.every((step, index) => fits(segments[start + index] ?? '', step, index > 0 && isHidden));
}

/** Whether the first `count` segments lead to someone's home folder. */
function isHome(segments: readonly string[], count: number): boolean {
  return (count === 1 && HOME.test(segments[0] ?? '')) || /^(?:home|users)$/.test(segments[count - 2] ?? '');
}

/** A wildcard fits if it spells out the start of the name, or stands inside the hidden folder that an ending starts with. */
function fits(segment: string, name: string, isInside: boolean): boolean {
  if (segment === name) return true;
  const wildcard = segment.search(WILDCARD);
  if (wildcard < (isInside ? 0 : 2) || segment.length > 64 || !name.startsWith(segment.slice(0, wildcard)))
    return false;
  const pieces = segment.replace(/\[[^\]]{1,20}\]/g, '?').split('*');
  const pattern = pieces
    .slice(0, 4)
    .map((piece) => piece.replace(/[^\w?]/g, '\\$&').replaceAll('?', '.'))
    .join('.*');
  return new RegExp(`^${pattern}$`).test(name);
}
