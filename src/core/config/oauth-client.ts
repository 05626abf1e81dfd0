import { valueAt } from '../json';
import type { ServerEntry } from './entry';

const CLIENT_ID_PATHS = [
  ['oauth', 'clientId'],
  ['auth', 'CLIENT_ID'],
];

/** The OAuth client that the entry signs in as, if it names one. */
export function clientIdOf({ raw }: Pick<ServerEntry, 'raw'>): string | undefined {
  return CLIENT_ID_PATHS.map((path) => valueAt(raw, path)).find(
    (id): id is string => typeof id === 'string' && id !== '',
  );
}
