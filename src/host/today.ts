/** YYYY-MM-DD in UTC, so that an ignore expires at one moment for the whole team. */
export function today(): string {
  return new Date().toISOString().slice(0, 10);
}
