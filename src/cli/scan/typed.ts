import path from 'node:path';
import type { Launch } from '../../core/config/entry';
import { secretsOf } from '../../core/config/handed-secrets';
import { packageOf } from '../../core/config/package';
import { MASK } from '../../core/config/words';
import { UserError } from '../../core/errors';
import type { JsonObject } from '../../core/json';
import { Environment } from '../../host/config/environment';
import { loadConfig } from '../../host/config/load';
import { thisMachine } from '../../host/config/machine';
import type { Target } from '../../host/target';
import type { FoundServer } from './found-server';

const COMMAND_LINE = '(command line)';

export function isUrl(argument: string): boolean {
  return /^https?:\/\//i.test(argument);
}

/** The entry lets the config rules judge what was typed. The target is built apart from it, so that nothing is expanded. */
function typedServer(name: string, raw: JsonObject, typed: Target): FoundServer {
  const {
    servers: [entry],
    problems,
  } = loadConfig(
    { path: COMMAND_LINE, level: 'user', folder: process.cwd() },
    { text: JSON.stringify({ servers: { [name]: raw } }) },
  );
  if (!entry) throw new UserError(problems[0]?.message);
  return {
    id: entry.id,
    name,
    source: COMMAND_LINE,
    origin: COMMAND_LINE,
    entry,
    typed: { ...typed, secrets: secretsOf(typed) },
  };
}

export function typedUrl(url: string): FoundServer {
  if (!URL.canParse(url)) throw new UserError(`${url} is not a valid URL.`);
  const { host, pathname } = new URL(url);
  const target = { transport: 'http', url, headers: {}, secrets: [] } as const;
  const place = secretsOf(target).reduce((text, secret) => text.replaceAll(secret, MASK), pathname);
  return typedServer(host + place.replace(/\/(?:mcp\/?)?$/, ''), { url }, target);
}

export function typedCommand([command = '', ...args]: readonly string[]): FoundServer {
  const launch: Launch = { transport: 'stdio', command, args, env: {} };
  const script = args.find((argument) => /\.(?:[cm]?[jt]s|py|rb|sh|jar)$/.test(argument));
  const name = packageOf(launch)?.name ?? path.parse(script ?? command).name;
  const env = new Environment(thisMachine()).toRecord();
  return typedServer(name, { command, args }, { ...launch, cwd: process.cwd(), env, secrets: [] });
}
