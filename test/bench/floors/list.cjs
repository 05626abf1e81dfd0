// The least that a scanner can do with a config: start its servers side by side and ask each for its tools.
const { spawn } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { createInterface } = require('node:readline');

for (const { command, args } of Object.values(JSON.parse(readFileSync('mcp.json', 'utf8')).servers)) {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'floor', version: '1' } },
  });
  createInterface({ input: child.stdout }).on('line', (line) => {
    if (JSON.parse(line).id === 2) return child.kill();
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/list' });
  });
}
