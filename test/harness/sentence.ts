import { expect } from 'vitest';
import { say } from '../../src/view/card.ts';
import { renderText } from '../../src/discord/render/render.ts';
import { worded } from '../../src/view/localize.ts';

/** A sentence as it stands in a message. One that reads the same in English would show nothing about the language. */
export function sentence(language, key, values = {}) {
  const [said, english] = [language, 'en'].map((code) => renderText(worded({ lines: [say(key, values)] }, code)));
  if (language !== 'en') expect(said).not.toBe(english);
  return said;
}
