import { expect } from 'vitest';
import { eventually } from './server.ts';

/** Ada challenges, hides the first of `numbers` and is to guess. Returns the card. */
export async function duelIn({ ada, ben }, opponent = ben, { max = undefined, numbers = [10, 30] } = {}) {
  const card = await ada.command('duel', { opponent: opponent.user, max });
  await opponent.click(card, 'Accept');
  await Promise.all([ada, opponent].map((player, place) => player.answer(card, numbers[place], 'Hide a number')));
  return card;
}

/** Presses Resign and confirms it. Returns the message with the duel's ending. */
export async function resign(player, card) {
  const answer = await player.click(await player.click(card, 'Resign'), 'Resign');
  if (answer.content.includes('wins!')) return answer;
  const shown = player.sees().find(({ id }) => id === card.id);
  await eventually(() => expect(shown.content).toContain('resigned'));
  return shown;
}
