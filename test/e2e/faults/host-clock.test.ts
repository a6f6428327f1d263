import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';
import { QUESTION } from '../../harness/cards.ts';
import { savedGame } from '../../harness/database.ts';
import { expectWinner, openEvent } from '../../harness/event.ts';
import { ownServer, solve } from '../../harness/server.ts';

const MINUTE = 60_000;
/** Settings for a bot whose host's clock is off by SKEW_MS, until `setClockOff` changes that. */
const SETTABLE_CLOCK = {
  NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL('skewed-clock.cjs', import.meta.url)))}`,
};

const setClockOff = ({ folder }, ms) => writeFileSync(join(folder, 'skew'), String(ms));

async function playMemory(server) {
  const { player } = server.table();
  await player.command('memory', { rounds: 2, seconds: 1 });
  for (const verdict of ["That's right!", 'You got 2 out of 2 right.']) {
    player.type(String(solve(await player.next(QUESTION))));
    await player.next(verdict);
  }
}

test.concurrent.for([
  ['ahead of', 'back', 1],
  ['behind', 'forward', -1],
])(
  "a host's clock five minutes %s Discord's, then set %s an hour, changes nothing",
  async ([side, , sign], context) => {
    const { expect } = context;
    const server = await ownServer(
      context,
      { rateLimits: {} },
      { ...SETTABLE_CLOCK, SKEW_MS: String(sign * 5 * MINUTE) },
    );
    await server.bot.printed(new RegExp(`"warn".*clock is (29\\d|30\\d) s ${side} Discord's`));
    const before = Date.now();
    const [first, second] = [await openEvent(server, { duration: '2m' }), await openEvent(server, { duration: '30m' })];
    const startedAt = savedGame(server, first.channel.id).state.endsAt - 2 * MINUTE;
    expect(startedAt).toBeGreaterThan(before - 1000);
    expect(startedAt).toBeLessThan(Date.now() + 1000);
    first.player.type('77');
    await Promise.all([expectWinner(server, first.player, first.opponent), playMemory(server)]);

    // This uses up the channel's limit, which discord.js times by the host's clock.
    for (let hints = 0; hints < 5; hints++) {
      await second.host.command('event hint');
      await second.host.next('Hint:');
    }
    setClockOff(server, -sign * 55 * MINUTE);
    await playMemory(server);
    second.player.type('77');
    await expectWinner(server, second.player, second.opponent);
    await server.bot.printed(/"warn".*clock is 3[23]\d\d s/);
  },
);
