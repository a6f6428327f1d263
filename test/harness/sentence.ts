import { expect } from 'vitest';
import { renderText } from '../../src/discord/render/markdown.ts';
import { ENGLISH } from '../../src/i18n/languages.ts';
import { localize } from '../../src/view/localize.ts';
import { t } from '../../src/view/text.ts';

/** A sentence as it stands in a message. One that reads the same in English would show nothing about the language. */
export function sentence(language, key, values = {}) {
  expect(Object.keys(ENGLISH.sentences), 'the keys of the catalogue').toContain(key);
  const [said, english] = [language, 'en'].map((code) => renderText(localize({ lines: [t(key, values)] }, code)));
  if (language !== 'en') expect(said).not.toBe(english);
  return said;
}
