/** In a phrase of the policy's `varies`, this stands for one word that differs from machine to machine. */
export const VARYING_WORD = '{}';
export const PROJECT_FOLDER = '${workspaceFolder}';

/** Takes out of a string what differs between machines. Rules always judge the string as it was sent. */
export type Mask = (text: string) => string;

function literal(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** `folders` maps a placeholder to its path on this machine, the most specific first. */
export function maskOf(phrases: readonly string[], folders: ReadonlyMap<string, string> = new Map()): Mask {
  const replacements = [
    ...[...folders]
      .filter(([, folder]) => /[^/\\][/\\]|^\/[^/]/.test(folder))
      .map(([placeholder, folder]) => [`(?<![\\w.-])${literal(folder)}(?![\\w-])`, placeholder] as const),
    ...phrases.map((phrase) => [phrase.split(VARYING_WORD).map(literal).join('[\\w./:+-]{1,64}'), phrase] as const),
  ].map(([pattern, replacement]) => [new RegExp(pattern, 'g'), (): string => replacement] as const);
  return (text) => replacements.reduce((masked, [pattern, replacement]) => masked.replace(pattern, replacement), text);
}

export const NO_MASK: Mask = (text) => text;
