import { isSeverity, SEVERITIES } from '../../core/findings/severity';
import { checkTarget as check } from '../../core/scope/check';
import { addToLedger } from '../../host/ledger';
import { COUNT, defineTool, nullable, objectSchema, TEXT } from '../tool';

const TARGET = { description: 'A URL, host name, IP address or CIDR block.', maxLength: 8000 };
const VERDICT = { allowed: { type: 'boolean' }, reason: TEXT };

export const checkTarget = defineTool({
  name: 'check_target',
  title: 'Check a target against the scope',
  description:
    'Says whether a target is inside the authorised scope, and why. With no scope set, only loopback is. It makes no connection.',
  arguments: { target: TARGET },
  outputSchema: objectSchema(VERDICT),
  async run({ target }, context) {
    const { allowed, reason } = check(await context.scope(), target);
    return { allowed, reason };
  },
});

export const addFinding = defineTool({
  name: 'add_finding',
  title: 'Record a security finding',
  description:
    'Appends a security finding to the local ledger, redacted, and returns the stored record. A target outside the authorised scope is refused.',
  arguments: {
    title: { description: 'What was found, in one line.', maxLength: 500 },
    target: TARGET,
    evidence: { description: 'What shows it.', maxLength: 65_536 },
    severity: { description: 'By default it follows the CVSS score, or is medium.', optional: true, enum: SEVERITIES },
    cvss: {
      description: 'A CVSS 3.1 vector, such as CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H.',
      optional: true,
      maxLength: 200,
    },
  },
  outputSchema: objectSchema({
    version: COUNT,
    id: COUNT,
    time: TEXT,
    title: TEXT,
    target: TEXT,
    evidence: TEXT,
    severity: TEXT,
    cvss: nullable('string'),
    cvss_score: nullable('number'),
    scope: objectSchema({ name: nullable('string'), ...VERDICT }),
  }),
  writes: true,
  run: async ({ severity, ...request }, context) =>
    addToLedger(
      context.ledgerFile,
      { ...request, severity: isSeverity(severity) ? severity : undefined },
      await context.scope(),
    ),
});
