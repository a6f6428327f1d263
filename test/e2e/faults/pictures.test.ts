// The thread that draws pictures is held up, or cannot load its library. No card may wait for it for long.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';
import { QUESTION, SEED } from '../../harness/cards.ts';
import { duelIn } from '../../harness/duel.ts';
import { labels, openServer, rulesBroken, solve, statsWithChart } from '../../harness/server.ts';

const GATED_CANVAS = fileURLToPath(new URL('gated-canvas.cjs', import.meta.url));

/** A bot whose picture thread waits for `gate`, and a player who has a game for their profile. */
async function withOneGame({ onTestFinished }) {
  const server = await openServer({}, { NAPI_RS_NATIVE_LIBRARY_PATH: GATED_CANVAS });
  onTestFinished(() => server.close());
  const { player, join: seat } = server.table();
  await player.command('guess', SEED);
  await player.command('answer', { value: '188' });
  const file = (name) => join(server.folder, name);
  return { server, player, seat, file, gate: (state) => writeFileSync(file(state), '') };
}

test.concurrent('a stuck picture holds up no leaderboard, and its stats come without it', async (context) => {
  const { expect } = context;
  const { server, player, file, gate } = await withOneGame(context);
  let isAnswered = false;
  const asked = Promise.all([player.command('stats'), player.command('stats')]).finally(() => (isAnswered = true));
  await server.discord.waitFor(() => existsSync(file('priority')));

  expect((await player.command('leaderboard')).content).toContain('Nobody is here yet');
  expect(isAnswered).toBe(false);
  for (const stats of await asked)
    expect([stats.content, stats.attachments]).toEqual([expect.stringContaining('1 game'), []]);

  gate('open');
  expect((await statsWithChart(player)).attachments).toHaveLength(1);
  expect(rulesBroken(server.discord)).toEqual([]);
  // The library loads below the bot's priority, but above a picture's, at which it would starve.
  if (process.platform === 'linux' && getPriority() < 5) expect(readFileSync(file('priority'), 'utf8')).toBe('5');
});

test.concurrent("a stuck replay holds up neither its duel's ending nor a game in that channel", async (context) => {
  const { expect } = context;
  const { server, player: ada, seat, file } = await withOneGame(context);
  const ben = seat();
  const card = await duelIn({ ada, ben });
  await ada.answer(card, 30, 'Guess');
  await ben.answer(card, 10, 'Guess');
  await server.discord.waitFor(() => existsSync(file('priority')));

  await ada.command('memory', { rounds: 1, seconds: 1 });
  ada.type(String(solve(await ada.next(QUESTION))));
  await ada.next('You got 1 out of 1 right.');
  expect([labels(card), card.attachments]).toEqual([['Rematch'], []]);
});

test.concurrent('a library that cannot be loaded is logged, and stats come without their picture', async (context) => {
  const { expect } = context;
  const { server, player, gate } = await withOneGame(context);
  gate('broken');
  const stats = await player.command('stats');
  expect([stats.content, stats.attachments]).toEqual([expect.stringContaining('1 game'), []]);
  await server.bot.printed(/Could not draw a picture/);
});
