import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { RULES } from '../src/core/catalogue/catalogue';
import { manualOf } from '../src/core/report/manual';

writeFileSync(path.resolve(__dirname, '../docs/rules.md'), manualOf(RULES));
