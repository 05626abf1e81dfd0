import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { RULES } from '../src/core/findings/catalogue';
import { manualOf } from '../src/core/rules/manual';

writeFileSync(path.resolve(__dirname, '../docs/rules.md'), manualOf(RULES));
