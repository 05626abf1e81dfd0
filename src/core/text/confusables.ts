import prototypes from 'unhomoglyph/data.json';

/** Where Unicode's table gives no ASCII letter, or gives `l` for a capital I. */
const TWINS = new Map(
  'ІI ΙI ӀI кk κk мm тt τt пn ηn нh вb εe μu χx ωw ᴀa ʙb ᴅd ᴇe ꜰf ɢg ʜh ᴊj ᴋk ʟl ᴍm ɴn ᴘp ʀr ᴛt'
    .split(' ')
    .map((pair) => [pair.charAt(0), pair.charAt(1)]),
);

/** The ASCII letters that `letter` passes for, or `letter` itself. */
export function latinTwinOf(letter: string): string {
  const twin = TWINS.get(letter) ?? (prototypes as Readonly<Record<string, string>>)[letter];
  return twin !== undefined && /^[a-z]+$/i.test(twin) ? twin : letter;
}
