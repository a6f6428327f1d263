// 600 games of /memory are played by button at once, against one game that is played alone.
import assert from 'node:assert/strict';
import { hideRows, peerTimesUp } from '../rig/flashes.ts';
import { spreadOver } from '../rig/load.ts';
import { listen, playMemory } from '../rig/memory.ts';
import { countRows } from '../rig/records.ts';
import { median, percentile } from '../rig/samples.ts';
import { openStage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const GAMES = 600;
const STARTS_WITHIN_MS = 5000;

export async function buttons(): Promise<Row[]> {
  const peer = await peerTimesUp();
  const stage = await openStage('hunch', { channels: GAMES + 1 });
  const { discord } = stage;
  const [first, ...seats] = stage.seats;
  assert(first);
  const next = listen(discord);
  // Even a game that is played alone starts each round late by its round trips, so only the time beyond that counts.
  const aloneMs = median((await playMemory(discord, next, first, 'button')).lateMs);
  const before = discord.requests.length;
  const games = await spreadOver(STARTS_WITHIN_MS, seats, (seat) => playMemory(discord, next, seat, 'button'));
  await stage.finish();
  assert.equal(await countRows(stage.databaseUrl, 'results'), GAMES + 1, 'Not every game was saved.');

  const lateMs = games.flatMap((game) => game.lateMs.map((value) => value - aloneMs));
  const timesUp = games.flatMap((game) => game.timesUp);
  const requests = discord.requests.slice(before);
  const onChannelRoute = requests.filter(({ authorised }) => authorised).length;
  const refused = requests.filter(({ status }) => status === 429).length;
  const name = `${GAMES} games by button`;
  return [
    {
      figure: `${name}: rounds start later than in a game alone, p99 (median)`,
      hunch: `${ms(percentile(lateMs, 99))} (${amount(median(lateMs))})`,
    },
    {
      figure: `${name}: requests on the channel route, 429s`,
      hunch: `${amount(onChannelRoute)}, ${amount(refused)}`,
      target: '0, 0',
      met: onChannelRoute + refused === 0,
    },
    ...hideRows(name, timesUp, peer),
  ];
}
