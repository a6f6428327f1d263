// 200 button moves a second in games of /mindreader, beside a bot that only replies.
import assert from 'node:assert/strict';
import type { Message, OptionValues, User } from '../../src/sandbox/index.ts';
import { spreadOver, times } from '../rig/load.ts';
import type { ProgramName } from '../rig/program.ts';
import { countSavedMoves } from '../rig/records.ts';
import { median, percentile } from '../rig/samples.ts';
import { openStage, replyMs, type Stage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const CLICKS_A_SECOND = 200;
const GAMES = 500;
const TURNS_A_RUN = 2;
const WARM_UPS = 2;
const RUNS = 5;
const MAX_TIMES_SLOWER = 1.25;
/** Long enough that no game ends. */
const LONG_GAME = { max: 1_000_000_000, attempts: 30 };

interface Side {
  stage: Stage;
  games: { player: User; question: Promise<Message> }[];
  runs: { p99: number; cpuMs: number }[];
}

async function openSide(program: ProgramName, options?: OptionValues): Promise<Side> {
  const stage = await openStage(program, { channels: GAMES });
  const { discord } = stage;
  const games = await spreadOver((1000 * GAMES) / CLICKS_A_SECOND, stage.seats, ({ player, channel }) => ({
    player,
    question: discord.replyTo(discord.command(player, channel, 'mindreader', options)),
  }));
  await Promise.all(games.map(({ question }) => question));
  return { stage, games, runs: [] };
}

async function run({ stage: { discord, bot }, games }: Side): Promise<Side['runs'][number]> {
  const turns = times(TURNS_A_RUN, () => games).flat();
  const before = await bot.ask('read');
  const replies = await spreadOver((1000 * turns.length) / CLICKS_A_SECOND, turns, async (game) => {
    const click = discord.click(game.player, await game.question, 'No');
    game.question = discord.replyTo(click);
    return replyMs(discord, click, /Is the number/);
  });
  const after = await bot.ask('read');
  return { p99: percentile(replies, 99), cpuMs: (after.cpuMs - before.cpuMs) / turns.length };
}

export async function clicks(): Promise<Row[]> {
  const hunch = await openSide('hunch', LONG_GAME);
  const peer = await openSide('replyOnly');
  for (let turn = 0; turn < WARM_UPS + RUNS; turn++) {
    for (const side of [hunch, peer]) {
      const result = await run(side);
      if (turn >= WARM_UPS) side.runs.push(result);
    }
  }
  for (const { stage } of [hunch, peer]) await stage.finish();
  const clicked = (WARM_UPS + RUNS) * TURNS_A_RUN * GAMES;
  assert.equal(await countSavedMoves(hunch.stage.databaseUrl), clicked, 'Not every click was saved.');

  const p99s = ({ runs }: Side): number[] => runs.map(({ p99 }) => p99);
  const spread = (values: number[]): string =>
    `${ms(median(values), 1)} (${amount(Math.min(...values))} to ${amount(Math.max(...values))})`;
  const cpuMs = ({ runs }: Side): number => median(runs.map((result) => result.cpuMs));
  const ratio = median(p99s(hunch)) / median(p99s(peer));
  return [
    {
      figure: `200 clicks a second: p99 to reply, median of ${RUNS} runs (range)`,
      hunch: spread(p99s(hunch)),
      peer: spread(p99s(peer)),
      ratio: amount(ratio, 2),
      target: `≤ ${MAX_TIMES_SLOWER}`,
      met: ratio <= MAX_TIMES_SLOWER,
    },
    {
      figure: '200 clicks a second: CPU time a click',
      hunch: ms(cpuMs(hunch), 2),
      peer: ms(cpuMs(peer), 2),
      ratio: amount(cpuMs(hunch) / cpuMs(peer), 2),
    },
  ];
}
