// A guess in an event with 10,000 players, against one with 100.
import assert from 'node:assert/strict';
import type { Channel, User } from '../../src/sandbox/index.ts';
import { inParallel, times } from '../rig/load.ts';
import { countRows } from '../rig/records.ts';
import { median } from '../rig/samples.ts';
import { NO_NETWORK, openStage, replyMs, type Stage } from '../rig/stage.ts';
import { amount, ms, type Row } from '../rig/table.ts';

const FEW = 100;
const MANY = 10_000;
const RUNS = 10;
const GUESSES_A_RUN = 100;
/** "The same", with a margin for the noise between two processes. */
const MAX_TIMES_DEARER = 1.2;

interface Side {
  stage: Stage;
  channel: Channel;
  players: User[];
  replyMs: number[];
  cpuMs: number[];
}

function guess({ stage: { discord }, channel, players }: Side, turn: number): Promise<number> {
  const player = players[turn % players.length];
  assert(player);
  return replyMs(discord, discord.command(player, channel, 'answer', { value: '1' }), /1 is not the number/);
}

async function openEvent(playerCount: number): Promise<Side> {
  const stage = await openStage('hunch', { sandbox: NO_NETWORK });
  const { discord } = stage;
  const guild = discord.addGuild();
  const channel = discord.addChannel(guild);
  const host = discord.addUser('host');
  discord.grant(host, guild, ['ManageEvents']);
  await replyMs(discord, discord.command(host, channel, 'event start', { cooldown: 0, number: 2 }), /has started/);

  const side = { stage, channel, players: times(playerCount, () => discord.addUser('player')), replyMs: [], cpuMs: [] };
  // Both bots take as many guesses, so that neither is warmer than the other.
  await inParallel(20, times(MANY, Number), (turn) => guess(side, turn));
  assert.equal(await countRows(stage.databaseUrl, 'entries'), playerCount, 'Not every player has entered.');
  return side;
}

async function run(side: Side): Promise<void> {
  const before = await side.stage.bot.ask('read');
  for (let turn = 0; turn < GUESSES_A_RUN; turn++)
    side.replyMs.push(await guess(side, Math.floor(Math.random() * MANY)));
  side.cpuMs.push(((await side.stage.bot.ask('read')).cpuMs - before.cpuMs) / GUESSES_A_RUN);
}

export async function event(): Promise<Row[]> {
  const [few, many] = await Promise.all([openEvent(FEW), openEvent(MANY)]);
  for (let turn = 0; turn < RUNS; turn++) for (const side of [few, many]) await run(side);
  for (const { stage } of [few, many]) await stage.finish();

  return Object.entries({ 'median to reply': 'replyMs', 'CPU time': 'cpuMs' } as const).map(([name, key]) => {
    const ratio = median(many[key]) / median(few[key]);
    return {
      figure: `Event guess, 10,000 players against 100: ${name}`,
      hunch: ms(median(many[key]), 2),
      peer: ms(median(few[key]), 2),
      ratio: amount(ratio, 2),
      target: `≤ ${MAX_TIMES_DEARER}`,
      met: ratio <= MAX_TIMES_DEARER,
    };
  });
}
