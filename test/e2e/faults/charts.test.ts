import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { SEED } from '../../harness/cards.ts';
import { openServer, statsWithChart, rulesBroken } from '../../harness/server.ts';

const GATED_CANVAS = fileURLToPath(new URL('gated-canvas.cjs', import.meta.url));

/** A bot whose chart thread waits for `gate`, and a player who has a game to chart. */
async function withOneGame({ onTestFinished }) {
  const server = await openServer({}, { NAPI_RS_NATIVE_LIBRARY_PATH: GATED_CANVAS });
  onTestFinished(() => server.close());
  const { player } = server.table();
  await player.command('guess', SEED);
  await player.command('answer', { value: '188' });
  const file = (name) => join(server.folder, name);
  return { server, player, file, gate: (state) => writeFileSync(file(state), '') };
}

test.concurrent('a stuck chart holds up no leaderboard, and its stats come without it', async (context) => {
  const { server, player, file, gate } = await withOneGame(context);
  let isAnswered = false;
  const asked = Promise.all([player.command('stats'), player.command('stats')]).finally(() => (isAnswered = true));
  await server.discord.waitFor(() => existsSync(file('priority')));

  expect((await player.command('leaderboard')).content).toContain('Nobody is here yet');
  expect(isAnswered).toBe(false);
  for (const stats of await asked) {
    expect([stats.content, stats.attachments]).toEqual([expect.stringMatching(/1 game:[^]*No chart\. .*busy/), []]);
  }

  gate('open');
  expect((await statsWithChart(player)).attachments).toHaveLength(1);
  expect(rulesBroken(server.discord)).toEqual([]);
  // The chart's libraries load below the bot's priority, but above a chart's, at which they would starve.
  if (process.platform === 'linux' && getPriority() < 5) expect(readFileSync(file('priority'), 'utf8')).toBe('5');
});

test.concurrent(
  'a chart that fails is logged, its stats come without it, and the next is tried afresh',
  async (context) => {
    const { server, player, file, gate } = await withOneGame(context);
    gate('broken');
    const stats = await statsWithChart(player);
    expect([stats.content, stats.attachments]).toEqual([
      expect.stringMatching(/1 game:[^]*No chart\. .*could not/),
      [],
    ]);
    await server.bot.printed(/Could not draw a chart/);

    rmSync(file('broken'));
    gate('open');
    expect((await statsWithChart(player)).attachments).toHaveLength(1);
  },
);
