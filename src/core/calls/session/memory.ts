import * as z from 'zod/mini';
import { ENOUGH, hashOf, weightOf } from './marks';

/** Where text came from. All but the project are private. */
export const SOURCES = ['project', 'file', 'repository', 'mailbox', 'database', 'account'] as const;
export type TextSource = (typeof SOURCES)[number];

export const LESSON = z.object({
  /** Content that outsiders can write was read. */
  untrusted: z.optional(z.literal(true)),
  /** A call that was asked about because of an injection has run, so the user has answered. */
  settled: z.optional(z.literal(true)),
  /** A result clearly gave the model orders. */
  injected: z.optional(z.literal(true)),
  /** The hash of a call that was asked about because of an injection. */
  asked: z.optional(z.number()),
  text: z.optional(
    z.object({
      source: z.enum(SOURCES),
      /** The hashes of the repository, channel or thread that it is from. */
      places: z.array(z.number()),
      marks: z.custom<readonly number[]>((marks) => Array.isArray(marks) && marks.every(Number.isSafeInteger)),
    }),
  ),
});
/** What one call adds to a session's memory. It holds no text: only flags and salted hashes. */
export type Lesson = z.infer<typeof LESSON>;
type Text = NonNullable<Lesson['text']>;

/** What a session has read so far. It knows only the lessons that it is given, in their order. */
export class SessionMemory {
  readUntrusted = false;
  /** No risky call has run with the user's consent since the last clear injection. */
  isInjected = false;
  private readonly asked = new Set<number>();
  private readonly texts: Text[] = [];
  /** Built when first needed, since most calls send nothing. */
  private readonly index = new Map<number, { readonly weight: number; readonly from: Text[] }>();
  private indexed = 0;

  /** @param salt 16 hexadecimal digits. */
  constructor(readonly salt: string) {}

  add({ untrusted, settled, injected, asked, text }: Lesson): void {
    this.readUntrusted ||= untrusted === true || injected === true;
    if (settled || injected) {
      this.isInjected = injected === true;
      this.asked.clear();
    }
    if (asked !== undefined) this.asked.add(asked);
    if (text) this.texts.push(text);
  }

  /** What must outlive the texts when the oldest lessons are dropped. */
  get flags(): Lesson {
    return { ...(this.readUntrusted && { untrusted: true }), ...(this.isInjected && { injected: true }) };
  }

  get holdsPrivateText(): boolean {
    return this.texts.some(({ source }) => source !== 'project');
  }

  wasAsked(call: number): boolean {
    return this.asked.has(call);
  }

  /** The private source of a text with these hashes, unless the project has that text too or it is from one of `places`. */
  sourceOf(probes: readonly number[], places: readonly number[] = []): TextSource | undefined {
    this.updateIndex();
    let total = 0;
    const counted = new Set<number>();
    for (const probe of probes) {
      const entry = this.index.get(probe);
      if (!entry || counted.has(probe)) continue;
      counted.add(probe);
      if (entry.from.some((text) => text.source === 'project' || text.places.some((place) => places.includes(place))))
        continue;
      if ((total += entry.weight) >= ENOUGH) return entry.from[0]?.source;
    }
    return undefined;
  }

  private updateIndex(): void {
    for (const text of this.texts.slice(this.indexed)) {
      // Most marks have one source, and can share its list.
      const alone = [text];
      for (const mark of text.marks) {
        const known = this.index.get(hashOf(mark));
        const weight = Math.max(known?.weight ?? 0, weightOf(mark));
        this.index.set(hashOf(mark), { weight, from: known ? [...known.from.slice(0, 8), text] : alone });
      }
    }
    this.indexed = this.texts.length;
  }
}
