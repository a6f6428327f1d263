/** Solves today's daily in so many tries, with `ask` to query the store for its number. Returns the last card. */
export async function solveDaily(player, ask, tries = 1) {
  await player.command('daily');
  const [{ data }] = await ask(`select data from dailies where player_id = '${player.user.id}'`);
  const { target } = JSON.parse(data).state.secret;
  for (let miss = 1; miss < tries; miss++) await player.command('answer', { value: String((target % 200) + 1) });
  return player.command('answer', { value: String(target) });
}
