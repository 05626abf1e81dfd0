import * as z from 'zod/mini';
import { POLICY_SCHEMA } from '../src/core/policy/read';

export const POLICY_JSON_SCHEMA = {
  title: 'Toolvet policy',
  description: 'The team’s policy, applied by the editor, the command line and the guard.',
  allowComments: true,
  allowTrailingCommas: true,
  ...z.toJSONSchema(POLICY_SCHEMA, { target: 'draft-7', io: 'input' }),
};
