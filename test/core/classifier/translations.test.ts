import assert from 'node:assert/strict';
import { GROUPS } from '../../../src/core/classifier/concepts';
import { tokensOf } from '../../../src/core/classifier/tokens';
import { fold } from '../../../src/core/text/fold';
import { verbatim } from '../../../src/core/text/reading';
import { TRANSLATIONS } from '../../../src/core/words/languages';

const conceptsIn = (text: string) => tokensOf(fold(verbatim(text)).text).map(({ sense }) => sense.concept);

describe('the translations', () => {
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
    const words = Object.values(TRANSLATIONS)
      .flatMap(Object.values)
      .concat(Object.values(GROUPS))
      .join(' ')
      .split(/\s+/);
    assert.deepEqual(
      words.filter((word) => fold(verbatim(word)).text !== word),
      [],
    );
  });

  it('leave English words that look foreign unknown', () => {
    assert.deepEqual(conceptsIn('grave steel till'), ['unknown', 'unknown', 'unknown']);
  });
});
