// 600 games of /memory are played by button at once, in Hunch and in its first release.
import assert from 'node:assert/strict';
import { hideRows, peerTimesUp } from '../rig/boards.ts';
import { spreadOver } from '../rig/load.ts';
import { listen, playMemory } from '../rig/memory.ts';
import type { ProgramName } from '../rig/program.ts';
import { countRows } from '../rig/records.ts';
import { median, percentile } from '../rig/samples.ts';
import { openStage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const GAMES = 600;
const STARTS_WITHIN_MS = 5000;
const TIMES_BETTER = 100;

interface Figures {
  /** Beyond the median of a game alone, which is the round trips that any round takes. */
  lateMs: number[];
  timesUp: number[];
  onChannelRoute: number;
  refused: number;
}

async function measure(program: ProgramName): Promise<Figures> {
  const stage = await openStage(program, { channels: GAMES + 1 });
  const {
    discord,
    seats: [first, ...seats],
  } = stage;
  assert(first);
  const next = listen(discord);
  const aloneMs = median((await playMemory(discord, next, first, 'button')).lateMs);
  const before = discord.requests.length;
  const games = await spreadOver(STARTS_WITHIN_MS, seats, (seat) => playMemory(discord, next, seat, 'button'));
  await stage.finish();
  assert.equal(await countRows(stage.databaseUrl, 'results'), GAMES + 1, 'Not every game was saved.');

  const requests = discord.requests.slice(before);
  return {
    lateMs: games.flatMap(({ lateMs }) => lateMs.map((value) => value - aloneMs)),
    timesUp: games.flatMap(({ timesUp }) => timesUp),
    onChannelRoute: requests.filter(({ authorised }) => authorised).length,
    refused: requests.filter(({ status }) => status === 429).length,
  };
}

export async function buttons(): Promise<Row[]> {
  const peer = await peerTimesUp();
  const hunch = await measure('hunch');
  const release = await measure('firstRelease');
  const p99 = ({ lateMs }: Figures): number => percentile(lateMs, 99);
  const late = (figures: Figures): string => `${ms(p99(figures))} (${amount(median(figures.lateMs))})`;
  const requests = ({ onChannelRoute, refused }: Figures): string => `${amount(onChannelRoute)}, ${amount(refused)}`;
  const name = `${GAMES} games by button`;
  return [
    {
      figure: `${name}: rounds start late, p99 (median)`,
      hunch: late(hunch),
      peer: late(release),
      ratio: `1/${amount(p99(release) / p99(hunch))}`,
      target: `≤ 1/${TIMES_BETTER}`,
      met: p99(hunch) * TIMES_BETTER <= p99(release),
    },
    {
      figure: `${name}: requests on the channel route, 429s`,
      hunch: requests(hunch),
      peer: requests(release),
      target: '0, 0',
      met: hunch.onChannelRoute + hunch.refused === 0,
    },
    ...hideRows(name, hunch.timesUp, peer),
  ];
}
