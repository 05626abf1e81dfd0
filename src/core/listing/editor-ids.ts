// VS Code calls an MCP tool `mcp_<server>_<tool>`. Both parts may hold underscores, and both are cut short.

const START = 'mcp_';
const LONGEST_SERVER_PART = 13;
const LONGEST_ID = 64;
/** This much of a tool's name is in its id whatever the prefix. */
const SURE_NAME_LENGTH = LONGEST_ID - START.length - LONGEST_SERVER_PART - 2;

export function prefixFor(serverName: string): string {
  return `${START}${serverName
    .toLowerCase()
    .replace(/[^a-z\d_.-]+/g, '_')
    .slice(0, LONGEST_SERVER_PART)
    .replaceAll('.', '_')}_`;
}

export function serverPartOf(prefix: string): string {
  return prefix.slice(START.length, -1);
}

export function idFor(prefix: string, toolName: string): string {
  return (prefix + toolName.slice(0, LONGEST_ID).replace(/[^\w-]/g, '_')).slice(0, LONGEST_ID);
}

/** A tool's name as far as any id keeps it. */
export function sureNameOf(toolName: string): string {
  return idFor('', toolName).slice(0, SURE_NAME_LENGTH);
}
/** Each start of `id` that could be its server's prefix, shortest first. */
export function prefixesOf(id: string): string[] {
  const ends = id.slice(0, START.length + LONGEST_SERVER_PART + 2).matchAll(/_/g);
  const prefixes = [...ends].filter(({ index }) => index >= START.length).map(({ index }) => id.slice(0, index + 1));
  return prefixes.length > 0 ? prefixes : [START];
}
