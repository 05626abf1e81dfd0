import type { ServerEntry } from '../entry';
import { hitOn, type EntryHit } from './rule';

const PRELOADS = /^(?:LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV)$/;
/** Node's options that load a file or an address. A package's name, such as `tsx`, is the ordinary use. */
const NODE_PRELOAD =
  /(?:^|\s)(?:-r|--require|--import|--(?:experimental-)?loader)[= ]["']?(?:(data:|https?:)|(?!\S{0,256}\.pnp\.)(?:[./~$]|\w{1,4}:))/;

/** Variables that run code before the server's own. */
export function preloadRisks({ written, raw, codeVariables = {} }: ServerEntry): EntryHit[] {
  const own = [...written.env, ...written.extras].flatMap((word) =>
    riskOf(String(word.path.at(-1)), word.text).map(({ message, severity }) => hitOn(word, message, severity)),
  );
  const path = raw.envFile === undefined ? [] : ['envFile'];
  const inFiles = Object.entries(codeVariables).flatMap(([name, value]) =>
    riskOf(name, value).map(({ message, severity }) => ({ path, severity, message: `In an env file, ${message}` })),
  );
  return [...own, ...inFiles];
}

function riskOf(variable: string, value: string): Pick<EntryHit, 'message' | 'severity'>[] {
  const name = variable.toUpperCase();
  const [node, address] = (name === 'NODE_OPTIONS' && NODE_PRELOAD.exec(value)) || [];
  if (address) return [{ message: 'NODE_OPTIONS runs code from an address before the server starts.' }];
  return node || (PRELOADS.test(name) && value !== '')
    ? [{ message: `${name} loads other code before the server’s own.`, severity: 'medium' }]
    : [];
}
