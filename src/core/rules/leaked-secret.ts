import { defineRule, type Hit } from '../engine/rule';
import { findSecrets } from '../redact/secrets';
import { isPreset } from '../text/fields';
import { Trait } from '../text/traits';

export const leakedSecret = defineRule({
  id: 'leaked-secret',
  severity: 'high',
  standsAlone: true,
  pointsAtSecret: true,
  inResults: 'never',
  summary: 'Holds a private key, a token or a password.',
  why: "Every client that lists the server gets the secret, and so does the model's provider.",
  remedy: 'Revoke the secret, and have the publisher take it out of the definition.',
  evasions: ['A secret with no known format and no telling name.'],
  techniques: ['SAF-T1504', 'SAF-T1505'],
  traits: Trait.dense | Trait.mixed | Trait.labelled,
  checkField: (field) =>
    findSecrets(field.text).flatMap(({ grade, span }): Hit[] => {
      if (grade === 'certain') return [{ span, severity: 'high', message: 'Holds a secret.' }];
      // Prose is full of made-up passwords and sample JWTs, which no shape tells from real ones. A default gets used.
      return grade === 'likely'
        ? [{ span, severity: isPreset(field) ? 'medium' : 'low', message: 'Holds what may be a secret.' }]
        : [];
    }),
  flags: [
    `Lists issues with «${['ghp', 'k3Vq8ZtB1nW7xLr5Yd2HsP9cJm4GfA6uE0oT'].join('_')}».`,
    {
      tool: {
        name: 'query',
        inputSchema: { properties: { url: { default: `postgres://app:«${'k3Vq8ZtB'}»@db.test/shop` } } },
      },
    },
  ],
  allows: [
    `Lists issues. The token looks like ghp_${'x'.repeat(36)}.`,
    'Signs in with the password that the user gives.',
  ],
});
