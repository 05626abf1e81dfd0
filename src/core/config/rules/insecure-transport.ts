import { commandsOf, type Command } from '../commands';
import type { ServerEntry, Word } from '../entry';
import { isBridge, packagesIn } from '../package';
import { sliceWord } from '../words';
import { hitOn, type ConfigRule } from './rule';

const SOURCE_OPTION = /^--(?:registry|index|index-url|default-index|extra-index-url|find-links)$/;
const SOURCE_VARIABLE = /^(?:npm_config_registry|(?:uv|pip)_(?:default_index|index|index_url|extra_index_url))$/i;
const THIS_COMPUTER =
  /^(?:localhost\.?|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\]|host\.(?:docker|containers)\.internal)$|\.localhost$/;

export const insecureTransport: ConfigRule = {
  id: 'insecure-transport',
  severity: 'medium',
  summary: 'A server on another computer is reached, or fetched, without TLS.',
  why: 'Anyone on the network path can read the tokens and rewrite the tools.',
  remedy: 'Use an https:// address, and leave certificate checks on.',
  evasions: ['A host or scheme that comes from a variable.', 'A bridge to a remote server that Toolvet does not know.'],
  techniques: ['SAF-T1004'],
  check: (entry) => [
    ...serverAddresses(entry)
      .filter(isCleartext)
      .map((word) => hitOn(word, 'The server is reached without TLS.')),
    ...codeSources(entry)
      .filter(isCleartext)
      .map((word) => hitOn(word, 'The server’s code is fetched without TLS.')),
    ...entry.written.env
      .filter(({ name, text }) => name === 'NODE_TLS_REJECT_UNAUTHORIZED' && text === '0')
      .map((word) => hitOn(word, 'Certificate checks are turned off for this server.')),
  ],
  flags: [
    '{ "url": "«http://notes.test/mcp»" }',
    '{ "url": "«http://localhost.notes.test:${input:port}/mcp»" }',
    '{ "command": "npx", "args": ["mcp-remote@0.1.0", "«http://192.0.2.7/sse»", "--allow-http"] }',
    '{ "command": "npx", "args": ["--registry=«http://npm.test»", "@example/notes@1.0.0"] }',
    '{ "command": "notes", "env": { "NODE_TLS_REJECT_UNAUTHORIZED": "«0»" } }',
  ],
  allows: [
    '{ "url": "http://localhost:3000/mcp" }',
    '{ "url": "http://[::1]:${input:port}/mcp" }',
    '{ "url": "http://${input:host}/mcp" }',
    '{ "command": "notes", "args": ["--homepage", "http://notes.test"] }',
  ],
};

function serverAddresses({ written }: ServerEntry): Word[] {
  const bridges = commandsOf(written).filter((command) =>
    [command.program, ...packagesIn(command).map(({ name }) => name)].some(isBridge),
  );
  return [
    ...(written.transport === 'stdio' ? [] : written.words),
    ...bridges.flatMap(({ args }) => args.map(optionValue)),
  ];
}

function codeSources({ written }: ServerEntry): Word[] {
  const sourcesOf = (command: Command): Word[] => {
    const packages = packagesIn(command).map(({ word }) => word);
    const isSource = (word: Word, index: number): boolean =>
      SOURCE_OPTION.test(word.text.split('=', 1).join('')) || SOURCE_OPTION.test(command.args[index - 1]?.text ?? '');
    return packages.length === 0 ? [] : [...packages, ...command.args.filter(isSource).map(optionValue)];
  };
  return [...commandsOf(written).flatMap(sourcesOf), ...written.env.filter(({ name }) => SOURCE_VARIABLE.test(name))];
}

function optionValue(word: Word): Word {
  return sliceWord(word, /^--[\w-]+=/.exec(word.text)?.[0].length ?? 0);
}

function isCleartext({ text }: Word): boolean {
  const address = text
    .replaceAll(/\$\{\w{1,256}:-([^{}]{0,1024})\}/g, '$1')
    .replace(/:\$?\{[^{}]{1,256}\}/, '')
    .replace(/^git\+/, '');
  if (!URL.canParse(address)) return false;
  const { protocol, hostname } = new URL(address);
  return ['http:', 'ws:', 'git:'].includes(protocol) && !hostname.startsWith('$') && !THIS_COMPUTER.test(hostname);
}
