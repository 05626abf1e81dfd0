import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { POLICY_JSON_SCHEMA } from './policy-schema';

writeFileSync(
  path.resolve(__dirname, '../schemas/toolvet.schema.json'),
  `${JSON.stringify(POLICY_JSON_SCHEMA, undefined, 2)}\n`,
);
