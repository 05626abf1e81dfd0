// Runs one turn of a client against the stand-in model, and prints what the model was sent.
// It is a program of its own, so that both can be put in a network that has only loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { standInModel, type ScriptedCall } from '../support/stand-in-model';

/** `$MODEL` in an argument or a variable becomes the model's URL. */
export interface Turn {
  args: string[];
  cwd: string;
  env: Record<string, string>;
  calls: ScriptedCall[];
}

async function main() {
  const model = await standInModel();
  const { args, cwd, env, calls }: Turn = JSON.parse(process.argv[2].replaceAll('$MODEL', model.url));
  model.calls.push(...calls);
  const client = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'ignore', 'pipe'], timeout: 100_000 });
  const [stderr, [code]] = await Promise.all([text(client.stderr), once(client, 'exit')]);
  model.close();
  process.stdout.write(JSON.stringify({ code, stderr, requests: model.requests }));
}

void main();
