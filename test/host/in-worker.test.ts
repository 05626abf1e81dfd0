import assert from 'node:assert/strict';
import path from 'node:path';
import { ListingWorker } from '../../src/host/listing/in-worker';
import { ROOT } from '../support/cli';
import { isRunning, scriptedServer, tool, until } from '../support/servers';

const WORKER = path.join(ROOT, 'dist/worker.js');

describe('the listing worker', () => {
  it('reports each server as it ends, and leaves no process after a cancel', async () => {
    const [quick, hanging] = [
      scriptedServer({ tools: [tool('a')] }),
      scriptedServer({ faults: { initialize: 'hang' }, stubborn: true }),
    ];
    const cancellation = new AbortController();
    const worker = new ListingWorker(WORKER, cancellation.signal);
    const stuck = worker.list(hanging.target);
    assert.ok((await worker.list(quick.target)).items.some(({ name }) => name === 'a'));
    await until(() => hanging.pids().length > 0);
    cancellation.abort();
    assert.match((await stuck).gaps[0].reason, /cancelled/);
    worker.close();
    await until(() => ![...quick.pids(), ...hanging.pids()].some(isRunning));
  });

  it('gives a gap, not a hang, when its process dies', async () => {
    const worker = new ListingWorker(path.join(ROOT, 'dist/missing.js'), new AbortController().signal);
    assert.match((await worker.list(scriptedServer({ tools: [] }).target)).gaps[0].reason, /listing process failed/);
  });
});
