import assert from 'node:assert/strict';
import { pace } from '../../src/host/pace';

describe('paced work', () => {
  it('lets timers and other jobs in while it runs', async () => {
    const others = { timer: false, job: false };
    function* untilOthersRan() {
      while (!others.timer || !others.job) yield;
      return 'done';
    }
    function* short() {
      yield;
      others.job = true;
    }
    setTimeout(() => (others.timer = true), 1);
    assert.deepEqual(await Promise.all([pace(untilOthersRan()), pace(short())]), ['done', undefined]);
  });
});
