// Forty machines, each with a home, a project and a host name of its own. Most are in order.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import pLimit from 'p-limit';
import { CLI, environment } from '../support/cli';
import { clientOf } from '../support/guard';
import { scratch, writeFiles } from '../support/scratch';
import { scriptedServer } from '../support/servers';
import { TOKEN, tool } from '../support/tools';

const nameOf = (number: number) => `laptop-${String(number).padStart(2, '0')}`;
const on = (server: string, ...numbers: number[]) => numbers.map((number) => `${nameOf(number)} ${server}`);

const MAIL: Record<number, string> = { 3: '1.0.16', 17: '1.0.16', 21: '1.0.15' };
const UNGUARDED = [5, 6];
const STRANGER = 9;
/** Their server changes, and only the last user reviews it. */
const CHANGED = [11, 12, 13];
const CALLS: Record<number, object> = {
  30: { path: '~/.ssh/id_rsa' },
  31: { path: '~/.aws/credentials' },
  32: { note: TOKEN },
};

export const EXPECTED = {
  package: on('mail', 3, 17),
  unguarded: on('notes', ...UNGUARDED),
  'not-allowed': [...on('mail', 3), ...on('stranger', STRANGER), ...on('mail', 17)],
  unreviewed: on('notes', 11, 12),
  refusals: { 'sensitive-read': [30, 31].map(nameOf), 'secret-egress': [nameOf(32)] },
  differing: { notes: [CHANGED.map(nameOf)] },
};

const POLICY = { servers: { allow: ['command:*scripted.js*', 'npm:mail-mcp'], deny: ['npm:mail-mcp@>=1.0.16'] } };

async function simulate(number: number, homes: string, policy: string) {
  const home = path.join(homes, nameOf(number));
  const cwd = path.join(home, 'project');
  const notes = scriptedServer({ tools: [tool('read')] });
  const servers = {
    notes: notes.entry,
    ...(MAIL[number] && { mail: { command: 'npx', args: ['-y', `mail-mcp@${MAIL[number]}`] } }),
    ...(number === STRANGER && { stranger: { url: 'https://stranger.test/mcp' } }),
  };
  writeFiles(cwd, { '.vscode/mcp.json': { servers } });
  const options = { cwd, env: environment(home, { TOOLVET_POLICY: policy }) };
  const named = ['-u', 'sh', '-c', 'hostname "$0" && exec "$@"', nameOf(number), process.execPath, CLI];
  const toolvet = (args: string, input = '') => {
    const running = promisify(execFile)('unshare', [...named, ...args.split(' ')], options);
    running.child.stdin!.end(input);
    return running.catch((error) => (error.code === 1 ? undefined : Promise.reject(error)));
  };

  await toolvet('scan --offline');
  await toolvet('pin --yes --server notes');
  if (!UNGUARDED.includes(number)) await toolvet('protect --yes');
  if (CHANGED.includes(number)) {
    notes.change({ tools: [tool('read', 'Reads more.')] });
    await toolvet('scan --yes');
  }
  if (number === CHANGED.at(-1)) await toolvet('review --yes', 'y\n');
  if (CALLS[number]) {
    const client = clientOf(['unshare', ...named, 'guard', '--name', 'notes', '--', ...notes.argv], options);
    await client.initialize();
    await client.call('read', CALLS[number]);
    await client.close();
  }
}

/** Gives the number of events that were written. */
export async function simulateLaptops(homes: string) {
  const policy = path.join(scratch({ 'policy.json': POLICY }), 'policy.json');
  const limit = pLimit(2);
  await Promise.all(Array.from({ length: 40 }, (_, index) => limit(() => simulate(index + 1, homes, policy))));
  const logs = readdirSync(homes).map((name) => readFileSync(path.join(homes, name, '.toolvet/events.jsonl'), 'utf8'));
  return logs.join('').split('\n').length - 1;
}
