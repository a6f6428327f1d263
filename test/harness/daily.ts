/**
 * Solves today's daily in so many tries, with `ask` to query the store for its number. Returns the last card. The
 * guesses before the last are out of range, and the skill differs with the number.
 */
export async function solveDaily(player, ask, tries = 1) {
  await player.command('daily');
  const target = await dailyNumberOf(player, ask);
  for (let miss = 1; miss < tries; miss++) await player.command('answer', { value: '0' });
  return player.command('answer', { value: String(target) });
}

export async function dailyNumberOf({ user }, ask) {
  const [{ data }] = await ask(
    `select data from daily_games where player_id = '${user.id}' and data not like '%"won":%' order by opened_at desc`,
  );
  return JSON.parse(data).state.secret.target;
}
