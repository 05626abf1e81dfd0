import { LIMITS } from '../../core/limits';
import { redact } from '../../core/redact/redact';
import { COUNT, defineTool, objectSchema, TEXT } from '../tool';

export const redactText = defineTool({
  name: 'redact',
  title: 'Redact secrets',
  description:
    'Replaces secrets, card numbers and e-mail addresses in a text with markers. Returns the redacted text and counts by kind.',
  arguments: { text: { description: 'The text to redact.', maxLength: LIMITS.documentBytes } },
  outputSchema: objectSchema({ text: TEXT, counts: { type: 'object', additionalProperties: COUNT } }),
  run: ({ text }) => redact(text),
});
