#!/usr/bin/env node
// Runs main.js from the bytecode that the build saved, which spares much of the time to start. V8 ignores bytecode
// from another version of itself, and then compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

const filename = path.join(__dirname, 'main.js');
const bytecode = path.join(__dirname, 'main.bytecode');

export const script = new Script(`(function (require, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});

(script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
