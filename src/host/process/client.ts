import { readFileSync } from 'node:fs';
import { today } from '../today';

/** These start a guard for its client. */
const WRAPPER = /^(?:(?:ba|da|z)?sh|env|npm\b.*|npx)$/;

/** Equal for all the processes that one running client has started, and for no others. */
export function clientKey(folder: string): string {
  // There a shell of its own stands between each guard and its client, and asking for that shell's parent takes a second.
  if (process.platform === 'win32') return `${folder} ${today()}`;
  return process.platform === 'linux' ? keyOfAncestor(process.ppid) : String(process.ppid);
}

function keyOfAncestor(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const name = stat.slice(stat.indexOf('(') + 1, stat.lastIndexOf(')'));
    const { 1: parent, 19: started } = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return WRAPPER.test(name) && Number(parent) > 1 ? keyOfAncestor(Number(parent)) : `${pid} ${started}`;
  } catch {
    return String(pid);
  }
}
