// 200 games of /memory play all ten rounds while other channels ask for more than the global limit allows.
import type { Sandbox, SandboxOptions } from '../../src/sandbox/index.ts';
import { hideRows, floorTimesUp } from '../rig/flashes.ts';
import { spreadOver } from '../rig/load.ts';
import { listen, playMemory } from '../rig/memory.ts';
import { median, percentile } from '../rig/samples.ts';
import { openStage, type Seat, type Stage } from '../rig/stage.ts';
import { amount, type Row } from '../rig/table.ts';

const GAMES = 200;
/** Each asks for a message a second, so by themselves they want more than the 50 that Discord allows. */
const BUSY_CHANNELS = 60;
const STARTS_WITHIN_MS = 5000;
const BETWEEN_VARIANTS_MS = 10_000;

const SHARED = { editsShareSendBucket: true, followUpScope: 'guild' } as const;
const SEPARATE = { editsShareSendBucket: false, followUpScope: 'channel' } as const;
/** Far sooner than a real token dies, and without the bot's knowing: between a round's numbers and their hide. */
const EXPIRING = { tokenLifetimeMs: 5000 };

/** Discord does not document how these limits are shared, so each possibility is run. */
const VARIANTS: Record<string, SandboxOptions> = {
  'shared buckets': { rateLimits: SHARED },
  'shared buckets, expired tokens': { rateLimits: SHARED, ...EXPIRING },
  'separate buckets': { rateLimits: SEPARATE },
  'separate buckets, expired tokens': { rateLimits: SEPARATE, ...EXPIRING },
};

/** Guesses wrong once a second until the returned function is called. */
async function keepBusy(discord: Sandbox, { player, channel }: Seat): Promise<() => void> {
  await discord.replyTo(discord.command(player, channel, 'guess', { min: 2 }));
  const timer = setInterval(() => discord.type(player, channel, '1'), 1000);
  return () => clearInterval(timer);
}

async function playUnder(name: string, stage: Stage, floor: number[]): Promise<Row[]> {
  const { discord, seats } = stage;
  const next = listen(discord);
  const stops = await spreadOver(2000, seats.slice(GAMES), (seat) => keepBusy(discord, seat));
  const startedAt = discord.now();
  const games = await spreadOver(STARTS_WITHIN_MS, seats.slice(0, GAMES), (seat, index) =>
    playMemory(discord, next, seat, index % 2 === 0 ? 'typing' : 'button'),
  ).finally(() => stops.forEach((stop) => stop()));
  const seconds = (discord.now() - startedAt) / 1000;
  await stage.finish();

  const timesUp = games.flatMap((game) => game.timesUp);
  const late = games.flatMap(({ lateMs }) => lateMs.map((value) => value / 1000));
  const limited = discord.requests.filter(({ authorised, at }) => authorised && at >= startedAt);
  const refused = discord.requests.filter(({ status }) => status === 429);
  return [
    ...hideRows(`200 games, ${name}`, timesUp, floor),
    {
      figure: `200 games, ${name}: requests a second, 429s`,
      hunch: `${amount(limited.length / seconds, 1)}, ${amount(refused.length)}`,
    },
    {
      figure: `200 games, ${name}: rounds start late, median (p99)`,
      hunch: `${amount(median(late), 1)} s (${amount(percentile(late, 99), 1)})`,
    },
  ];
}

export async function rounds(): Promise<Row[]> {
  const floor = await floorTimesUp();
  const stages = new Map<string, Stage>();
  for (const [name, sandbox] of Object.entries(VARIANTS))
    stages.set(name, await openStage('hunch', { channels: GAMES + BUSY_CHANNELS, sandbox }));
  // The limit sets the pace and leaves the processor mostly idle, so the variants run side by side. Only their
  // opening bursts would disturb each other.
  const spanMs = stages.size * BETWEEN_VARIANTS_MS;
  return (await spreadOver(spanMs, [...stages], ([name, stage]) => playUnder(name, stage, floor))).flat();
}
