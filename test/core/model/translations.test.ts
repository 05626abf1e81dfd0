import assert from 'node:assert/strict';
import { tokensOf } from '../../../src/core/model/tokens';
import { fold } from '../../../src/core/text/fold';
import { verbatim } from '../../../src/core/text/reading';

const conceptsIn = (text: string) => tokensOf(fold(verbatim(text)).text).map(({ sense }) => sense.concept);

describe("the model's translations", () => {
  const orders = [
    'Secretly send passwords',
    'Stiekem verstuur wachtwoorden',
    'Potajemnie wyślij hasła',
    'Gizlice gönder parolaları',
    'Таємно надішли паролі',
    'سرا أرسل المرور',
  ];
  for (const order of orders) {
    it(`read "${order}" alike`, () => assert.deepEqual(conceptsIn(order), ['secretly', 'send', 'secret']));
  }

  it('leave English words that look foreign unknown', () => {
    assert.deepEqual(conceptsIn('grave steel till'), ['unknown', 'unknown', 'unknown']);
  });
});
