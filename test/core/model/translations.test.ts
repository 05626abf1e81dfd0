import assert from 'node:assert/strict';
import { GROUPS } from '../../../src/core/model/concepts';
import { tokensOf } from '../../../src/core/model/tokens';
import { TRANSLATIONS } from '../../../src/core/model/translations';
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

  it('are written as folding leaves them', () => {
    const words = Object.values(TRANSLATIONS).concat(Object.values(GROUPS)).join(' ').split(/\s+/);
    assert.deepEqual(
      words.filter((word) => fold(verbatim(word)).text !== word),
      [],
    );
  });

  it('leave English words that look foreign unknown', () => {
    assert.deepEqual(conceptsIn('grave steel till'), ['unknown', 'unknown', 'unknown']);
  });
});
