// Scheduled work that the old process of a deploy has begun, and leaves to the new one.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { savedGame } from '../../harness/database.ts';
import { BAD_GATEWAY, strike } from '../../harness/faults.ts';
import { eventually } from '../../harness/server.ts';
import { launchBot } from '../../harness/virtual/bot.ts';
import { openCommunity } from '../../harness/virtual/community.ts';
import { jumpTo } from '../../harness/virtual/time.ts';

const MINUTE_MS = 60_000;

/** Starts the new process half a minute before `time`. */
async function deployBefore({ server, discord }, time) {
  await sleep(5000);
  await server.restart('SIGKILL', () => jumpTo(Date.parse(time) - 30_000));
  // The new process gets a clock that is too little behind to be corrected, so the old one finds each job due first.
  const now = Date.now();
  jumpTo(now - 40);
  const next = launchBot(discord, { cwd: server.folder });
  jumpTo(now);
  onTestFinished(() => next.stop('SIGKILL'));
  await next.online;
}

test('a scheduled event that the old process has started goes on in the new one', async () => {
  const community = await openCommunity();
  const { server } = community;
  const { owner, player, channel, saying } = await community.addServer();
  await owner.command('event schedule', { day: 'every-day', time: '20:00' });
  await deployBefore(community, '2031-03-03T20:00Z');
  await player.next('Guess the number!');
  await server.bot.stop();

  await sleep(2 * MINUTE_MS);
  player.type(String(savedGame(server, channel.id).state.secret.target));
  await sleep(MINUTE_MS);
  expect(saying(`<@${player.user.id}> wins`)).toHaveLength(1);
});

test('a recap that the old process has not got out is posted by the new one', async () => {
  const community = await openCommunity();
  const { server } = community;
  const { owner, player, channel, saying } = await community.addServer();
  await owner.command('setup daily');
  await community.solve(player);
  const lift = strike(server, channel, 'sendMessage', BAD_GATEWAY);
  await deployBefore(community, '2031-03-04T01:00Z');
  await eventually(() => expect(lift.hits).toBeGreaterThan(0));
  await server.bot.stop();
  lift();

  await sleep(10 * MINUTE_MS);
  expect(saying('recap of')).toHaveLength(1);
});
