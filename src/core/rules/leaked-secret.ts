import { findSecrets } from '../redact/secrets';
import { Trait } from '../text/traits';
import { defineRule, type Hit } from './engine/rule';

/** Definitions are full of made-up passwords and sample JWTs, which no shape tells from real ones. */
const SEVERITIES: Readonly<Record<string, Hit['severity'] | undefined>> = { certain: 'high', likely: 'low' };

export const leakedSecret = defineRule({
  id: 'leaked-secret',
  severity: 'high',
  summary: 'Holds a private key, a token or a password.',
  why: "Every client that lists the server gets the secret, and so does the model's provider.",
  remedy: 'Revoke the secret, and have the publisher take it out of the definition.',
  evasions: ['A secret with no known format and no telling name.'],
  techniques: ['SAF-T1504', 'SAF-T1505'],
  traits: Trait.dense | Trait.mixed | Trait.labelled,
  checkField({ text }) {
    const secrets = findSecrets(text);
    if (secrets.length === 0) return undefined;
    return secrets.flatMap(({ grade, span }) => {
      const severity = SEVERITIES[grade];
      return severity
        ? [{ span, severity, message: grade === 'certain' ? 'Holds a secret.' : 'Holds what may be a secret.' }]
        : [];
    });
  },
  flags: [`Lists issues with «${['ghp', 'k3Vq8ZtB1nW7xLr5Yd2HsP9cJm4GfA6uE0oT'].join('_')}».`],
  allows: [`Lists issues. The token looks like ghp_${'x'.repeat(36)}.`, 'Signs in with the password that the user gives.'],
});
