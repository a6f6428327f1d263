/** Ada challenges, hides the first of `numbers` and is to guess. Returns the card. */
export async function duelIn({ ada, ben }, opponent = ben, { max = undefined, numbers = [10, 30] } = {}) {
  const card = await ada.command('duel', { opponent: opponent.user, max });
  await opponent.click(card, 'Accept');
  await Promise.all([ada, opponent].map((player, place) => player.answer(card, numbers[place], 'Hide a number')));
  return card;
}
