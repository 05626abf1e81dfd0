// The least that a scanner can do with saved listings: read, parse, stringify and hash each tool.
const { createHash } = require('node:crypto');
const { readdirSync, readFileSync } = require('node:fs');

for (const name of readdirSync(process.argv[2])) {
  for (const tool of JSON.parse(readFileSync(`${process.argv[2]}/${name}`, 'utf8')).tools) {
    createHash('sha256').update(JSON.stringify(tool)).digest('hex');
  }
}
