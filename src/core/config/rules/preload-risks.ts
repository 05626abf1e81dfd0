import type { ServerEntry } from '../entry';
import { hitOn, type EntryHit } from './rule';

const PRELOADS = /^(?:LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV)$/;
/** Node's options that load a file or an address. A package's name, such as `tsx`, is the ordinary use. */
const NODE_PRELOAD =
  /(?:^|\s)(?:-r|--require|--import|--(?:experimental-)?loader)[= ]["']?(?:(data:|https?:)|(?!\S{0,256}\.pnp\.)(?:[./~$]|\w{1,4}:))/;

/** Variables that run code before the server's own. */
export function preloadRisks({ written }: ServerEntry): EntryHit[] {
  return [...written.env, ...written.extras].flatMap((word) => {
    const name = String(word.path.at(-1)).toUpperCase();
    const [node, address] = (name === 'NODE_OPTIONS' && NODE_PRELOAD.exec(word.text)) || [];
    if (address) return hitOn(word, 'NODE_OPTIONS runs code from an address before the server starts.');
    return node || (PRELOADS.test(name) && word.text !== '')
      ? hitOn(word, `${name} loads other code before the server’s own.`, 'medium')
      : [];
  });
}
