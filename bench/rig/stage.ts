import assert from 'node:assert/strict';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { startSandbox } from '../../src/sandbox/index.ts';
import type { Channel, Interaction, Sandbox, SandboxOptions, User, Violation } from '../../src/sandbox/index.ts';
import { defer, tempFolder } from './cleanup.ts';
import { times } from './load.ts';
import { startProgram, type Program, type ProgramName } from './program.ts';

const ROUND_TRIP_MS = 60;
const CHANNELS_A_SERVER = 50;
/** How long the servers get to arrive over the gateway. */
const SETTLE_MS = 500;
const NOTABLE_STALL_MS = 500;

/** Sandbox options for measuring the bot's own work, which the round trip would hide. */
export const NO_NETWORK: SandboxOptions = { latencyMs: 0, rateLimits: false, logRequests: false };

/** A channel with one player in it. */
export interface Seat {
  channel: Channel;
  player: User;
}

/** A sandbox with one bot connected. */
export interface Stage {
  discord: Sandbox;
  /** The bot's first process, which is usually its only one. */
  bot: Program;
  processes: Program[];
  seats: Seat[];
  databaseUrl: string;
  /** Stops the bot, and throws if it logged an error or broke a rule of Discord's, other than the `tolerated` one. */
  finish(tolerated?: Violation['kind']): Promise<void>;
}

export interface Setting {
  channels?: number;
  sandbox?: SandboxOptions;
  /** Default: a new SQLite file. */
  databaseUrl?: string;
  /** Runs the bot as this many processes, with one shard each. Default: one process for all shards. */
  processes?: number;
}

function addSeats(discord: Sandbox, count: number): Seat[] {
  return times(Math.ceil(count / CHANNELS_A_SERVER), (server) => {
    const guild = discord.addGuild();
    return times(Math.min(CHANNELS_A_SERVER, count - server * CHANNELS_A_SERVER), () => ({
      channel: discord.addChannel(guild),
      player: discord.addUser('player'),
    }));
  }).flat();
}

async function startProcesses(
  count: number,
  start: (env?: NodeJS.ProcessEnv) => Promise<Program>,
): Promise<[Program, ...Program[]]> {
  if (count === 1) return [await start()];
  const startShard = (id: number): Promise<Program> => start({ SHARD_COUNT: String(count), SHARD_IDS: String(id) });
  return [await startShard(0), ...(await Promise.all(times(count - 1, (index) => startShard(index + 1))))];
}

export async function openStage(program: ProgramName, setting: Setting): Promise<Stage> {
  const { channels = 0, processes: count = 1, sandbox, databaseUrl = join(tempFolder(), 'hunch.db') } = setting;
  const discord = await startSandbox({ latencyMs: ROUND_TRIP_MS, shards: count, ...sandbox });
  defer(() => discord.close());
  const seats = addSeats(discord, channels);
  const processes = await startProcesses(count, (env) => startProgram(program, discord, databaseUrl, env));
  await sleep(SETTLE_MS);
  const stalls = monitorEventLoopDelay({ resolution: 100 });
  stalls.enable();

  async function finish(tolerated?: Violation['kind']): Promise<void> {
    await Promise.all(processes.map((one) => one.stop()));
    stalls.disable();
    const stallMs = Math.round(stalls.max / 1e6);
    if (stallMs > NOTABLE_STALL_MS) console.error(`The sandbox stood still for ${stallMs} ms: is the machine busy?`);
    // The bot rightly repeats an answer that a stall has left unconfirmed.
    const violations = discord.violations.filter(({ kind }) => kind !== 'acknowledged twice' && kind !== tolerated);
    assert.deepEqual(violations.slice(0, 3), []);
    for (const one of processes) assert.equal(/^.*"level":"error".*$/m.exec(one.output())?.[0], undefined);
  }
  return { discord, bot: processes[0], processes, seats, databaseUrl, finish };
}

/** How many interactions got no response within Discord's three seconds. */
export const missedDeadlines = ({ discord }: Stage): number =>
  discord.violations.filter(({ kind }) => kind === 'missed deadline').length;

/** From the click or command to the arrival of a reply, which has to read as `expected`. */
export async function replyMs(discord: Sandbox, interaction: Interaction, expected: RegExp): Promise<number> {
  const reply = await discord.replyTo(interaction, 60_000);
  assert.match(reply.content, expected);
  return (reply.revisions.at(-1)?.at ?? NaN) - interaction.createdAt;
}
