// npm run prove:fleet: forty machines write events through the built CLI, rsyslog ships them, OpenSearch indexes them,
// and each saved query must name the expected machines. It needs root on Debian, and runs with loopback only.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ROOT } from '../support/cli';
import { eventually } from '../support/eventually';
import { fromCondaForge, fromDebian } from '../support/install';
import { LOOPBACK_ONLY } from '../support/loopback';
import { scratch, writeFiles } from '../support/scratch';
import { EXPECTED, simulateLaptops } from './laptops';

const URL = 'http://127.0.0.1:9200';
const NOBODY = 65534;

/** It refuses to run as root, so it runs from a copy that another user can read. */
function startOpenSearch(installed: string) {
  const folder = mkdtempSync(path.join(tmpdir(), 'toolvet-opensearch-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  execFileSync('cp', ['-a', `${installed}/.`, folder]);
  const home = path.join(folder, 'libexec/opensearch');
  for (const name of ['plugins', 'logs', 'extensions']) mkdirSync(path.join(home, name), { recursive: true });
  execFileSync('chown', ['-R', `${NOBODY}`, folder]);
  const env = {
    PATH: process.env.PATH,
    OPENSEARCH_JAVA_HOME: path.join(folder, 'lib/jvm'),
    OPENSEARCH_JAVA_OPTS: '-Xms512m -Xmx512m',
  };
  const settings = ['discovery.type=single-node', 'cluster.routing.allocation.disk.threshold_enabled=false'].map(
    (each) => `-E${each}`,
  );
  return spawn(path.join(home, 'bin/opensearch'), settings, {
    cwd: home,
    env,
    uid: NOBODY,
    gid: NOBODY,
    stdio: 'ignore',
  });
}

/** With the shipped config, less its address, its password and the place of the homes. */
function startRsyslog(homes: string) {
  const shipped = readFileSync(path.join(ROOT, 'fleet/rsyslog.conf'), 'utf8');
  const folder = scratch();
  const local = shipped.replace(/server=.*/, `server="${URL}"`).replace('/home/*', `${homes}/*`);
  writeFiles(folder, { 'rsyslog.conf': `global(workDirectory="${folder}")\n${local}` });
  return spawn('rsyslogd', ['-n', '-f', path.join(folder, 'rsyslog.conf'), '-i', path.join(folder, 'pid')], {
    stdio: 'inherit',
  });
}

async function request(where: string, body?: object) {
  const response = await fetch(`${URL}/${where}`, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  assert.ok(response.ok, await response.clone().text());
  return response.json();
}

// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Bucket = any;
const found = async (query: string, params = {}): Promise<Bucket[]> =>
  (await request('toolvet-events/_search/template', { id: `toolvet-${query}`, params })).aggregations.found.buckets;
const servers = async (query: string, params?: object) =>
  (await found(query, params))
    .map(({ server }) => server.hits.hits[0]._source)
    .map(({ host, toolvet }) => `${host.name} ${toolvet.server.name}`)
    .sort();
const machinesIn = ({ machines }: Bucket) => machines.buckets.map(({ key }: Bucket) => key).sort();

async function prove() {
  const homes = scratch();
  const running = [startOpenSearch(await fromCondaForge('opensearch'))];
  try {
    await eventually(() => request('_cluster/health?wait_for_status=yellow'), 600);
    execFileSync(path.join(ROOT, 'fleet/install.sh'), [URL], { stdio: 'inherit' });
    running.push(startRsyslog(homes));
    const written = await simulateLaptops(homes);
    await eventually(async () => assert.equal((await request('toolvet-events/_count')).count, written));
    console.log(`All ${written} events are indexed.`);
    const answers = {
      package: await servers('package', { name: 'mail-mcp', version: '1.0.16' }),
      unguarded: await servers('unguarded'),
      'not-allowed': await servers('not-allowed'),
      unreviewed: await servers('unreviewed'),
      refusals: Object.fromEntries((await found('refusals')).map((rule) => [rule.key, machinesIn(rule)])),
      differing: Object.fromEntries(
        (await found('differing')).map(({ key, definitions }) => [key, definitions.buckets.map(machinesIn).slice(1)]),
      ),
    };
    assert.deepEqual(answers, EXPECTED);
    console.log(answers, '\nEach query gave the expected machines.');
  } finally {
    for (const child of running) child.kill('SIGKILL');
  }
}

async function main() {
  if (process.env.TEST_ISOLATED) return prove();
  await fromCondaForge('opensearch');
  await fromDebian('rsyslog', 'rsyslog-elasticsearch');
  const again = [...LOOPBACK_ONLY, process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  process.exitCode =
    spawnSync('unshare', again, { stdio: 'inherit', env: { ...process.env, TEST_ISOLATED: '1' } }).status ?? 1;
}

void main();
