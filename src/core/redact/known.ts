import { matchesOf, type Secret } from './secret';

/** A shorter secret counts only as a whole word, and its encodings would occur by chance. */
const DISTINCT_LENGTH = 8;
const SHORTEST_ENCODED = 6;
const CUE_LENGTH = 12;
const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Finds every form of some secrets in one pass, by how each starts. */
interface Finder {
  readonly starts: RegExp;
  /** The longest first. */
  readonly forms: readonly string[];
}

const finders = new WeakMap<readonly string[], Finder>();
/** A guard's secrets come in a new array each time, since a token may have been added. */
let latest: { readonly key: string; readonly finder: Finder } | undefined;

/** What base64 makes of the bytes alone, and at each of the three offsets that they can have in a longer text. */
function base64Forms(bytes: Buffer): string[] {
  const inside = [0, 1, 2].map((lead) =>
    Buffer.concat([Buffer.alloc(lead), bytes])
      .toString('base64')
      .slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...inside].flatMap((form) => [
    form,
    form.replaceAll('+', '-').replaceAll('/', '_'),
  ]);
}

function formsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const json = JSON.stringify(secret).slice(1, -1);
  const component = encodeURIComponent(bytes.toString());
  const strict = component.replaceAll(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  const inUrls = [
    component,
    strict,
    strict.replaceAll('%2F', '/'),
    new URLSearchParams({ '': secret }).toString().slice(1),
  ];
  const hex = bytes.toString('hex');
  return [
    secret,
    json,
    json.replaceAll('/', '\\/'),
    json.replaceAll(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
    secret.replaceAll(/["&'<>]/g, (sign) => ENTITIES[sign] ?? sign),
    ...inUrls.flatMap((form) => [form, form.replaceAll(/%../g, (escape) => escape.toLowerCase())]),
    ...(secret.length < SHORTEST_ENCODED ? [] : [hex, hex.toUpperCase(), ...base64Forms(bytes)]),
  ];
}

function finderOf(known: readonly string[]): Finder {
  const forms = [...new Set(known.filter(Boolean).flatMap(formsOf))].sort((a, b) => b.length - a.length);
  const starts = forms.map((form) => form.slice(0, CUE_LENGTH).replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  // One character is taken, so that secrets may overlap.
  return { forms, starts: new RegExp(`(?=${[...new Set(starts)].join('|')})[^]`, 'g') };
}

/** Where `text` repeats a literal secret, as it is or in a common encoding. */
export function knownSecrets(text: string, known: readonly string[]): Secret[] {
  if (known.length === 0) return [];
  let finder = finders.get(known);
  if (!finder) {
    const key = JSON.stringify(known);
    if (latest?.key !== key) latest = { key, finder: finderOf(known) };
    finders.set(known, (finder = latest.finder));
  }
  const { forms, starts } = finder;
  const isWhole = (start: number, end: number): boolean => !/[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(end));
  return matchesOf(starts, text).flatMap(({ index: start }): Secret | [] => {
    const form = forms.find(
      (form) => text.startsWith(form, start) && (form.length >= DISTINCT_LENGTH || isWhole(start, start + form.length)),
    );
    return form ? { kind: 'secret', grade: 'likely', span: { start, end: start + form.length } } : [];
  });
}
