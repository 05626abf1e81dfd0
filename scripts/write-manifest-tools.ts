// Writes the agent's catalogue into package.json, where VS Code needs it declared: part of `npm run docs`.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { languageModelTools } from '../src/agent/catalogue';

const file = path.resolve(__dirname, '../package.json');
const manifest = JSON.parse(readFileSync(file, 'utf8')) as { contributes: object };
manifest.contributes = { ...manifest.contributes, languageModelTools: languageModelTools() };
writeFileSync(file, `${JSON.stringify(manifest, undefined, 2)}\n`);
