import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { readTarball } from '../../../src/host/releases/archive';
import { inScratch, runTool } from '../../../src/host/releases/run-tool';
import { scratch } from '../../support/scratch';

function tarball(...entries: HeaderData[]) {
  const blocks = entries.map((entry) => {
    const block = Buffer.alloc(512);
    new Header({ type: 'File', size: 0, ...entry }).encode(block);
    return block;
  });
  return path.join(scratch({ packed: gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)])) }), 'packed');
}

describe('a hostile archive', () => {
  it('has no path or link written anywhere', async () => {
    const file = tarball({ path: 'package/../out.js' }, { path: 'package/link', type: 'SymbolicLink', linkpath: '..' });
    assert.deepEqual([...(await readTarball(file)).keys()], ['../out.js']);
    assert.deepEqual(readdirSync(path.dirname(file)), ['packed']);
  });

  it('is refused by the size that it declares', () =>
    assert.rejects(readTarball(tarball({ path: 'package/a', size: 2 ** 30 })), /limit of 128 MiB/));

  it('stops the package manager that unpacks too much', () =>
    assert.rejects(
      inScratch((folder) =>
        runTool(
          { cwd: folder, scratch: folder, env: {}, timeoutSeconds: 25 },
          [process.execPath, '-e', "setInterval(() => fs.appendFileSync('a', Buffer.alloc(2 ** 18)), 20)"],
          { mostBytes: 2 ** 20 },
        ),
      ),
      /larger than the limit of 1 MiB/,
    ));
});
