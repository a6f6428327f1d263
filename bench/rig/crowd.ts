// Plays many games of /memory by button at once, and measures what their rounds cost the bot.
import { spreadOver } from './load.ts';
import { listen, playMemory, type Played } from './memory.ts';
import type { Program } from './program.ts';
import type { Stage } from './stage.ts';

/** A round takes about this long, so the games' rounds are spread evenly over time. */
const STARTS_WITHIN_MS = 5000;

export interface Crowd extends Played {
  /** The CPU time of all the bot's threads and processes, divided by the rounds that were played. */
  cpuMsARound: number;
}

async function cpuMsOfAll(bots: Program[]): Promise<number> {
  const readings = await Promise.all(bots.map((bot) => bot.ask('read')));
  return readings.reduce((sum, { cpuMs }) => sum + cpuMs, 0);
}

/** Plays one game in every seat. `bots` are all of the bot's processes. */
export async function playCrowd({ discord, bot, seats }: Stage, bots = [bot]): Promise<Crowd> {
  const next = listen(discord);
  const before = await cpuMsOfAll(bots);
  const games = await spreadOver(STARTS_WITHIN_MS, seats, (seat) => playMemory(discord, next, seat, 'button'));
  const timesUp = games.flatMap((game) => game.timesUp);
  return {
    timesUp,
    lateMs: games.flatMap((game) => game.lateMs),
    cpuMsARound: ((await cpuMsOfAll(bots)) - before) / timesUp.length,
  };
}
