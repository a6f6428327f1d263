// Renders cards as the bot would, and holds them to the limits that the sandbox enforces.
import { expect } from 'vitest';
import { render } from '../../../src/discord/render/render.ts';
import { messageSchema } from '../../../src/sandbox/routes/message-schema.ts';
import { localize } from '../../../src/view/localize.ts';

export const plainBody = (card, language = 'en') => render(localize(card, language), { as: 'new' }, 'plain');

/** Checks the card in every form that a message can take, and returns the plain one. */
export function expectToFit(card, language = 'en') {
  const localized = localize(card, language);
  const bodies = ['plain', 'bare', 'container'].map((form) => render(localized, { as: 'new' }, form));
  for (const body of bodies) {
    const { error } = messageSchema.safeParse(body);
    if (error) expect.fail(`${bodies[0].content.length} characters: ${error.message}`);
  }
  return bodies[0];
}
