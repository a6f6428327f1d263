// Plays many games of /memory by button at once, and measures what their rounds cost the bot.
import { setTimeout as sleep } from 'node:timers/promises';
import { showsFlash } from './flashes.ts';
import { spreadOver } from './load.ts';
import { listen, playMemory, type Played } from './memory.ts';
import type { Stage } from './stage.ts';

/** A round takes about this long, so games that start within this time have their rounds spread evenly. */
export const ROUND_MS = 5500;
/** By then Node has compiled the code that a round runs, and no game has ended yet. */
const WARM = { fromMs: 5 * ROUND_MS, forMs: 4 * ROUND_MS };

export interface Crowd extends Played {
  /** The CPU time of all the bot's threads and processes, divided by the rounds that were played. */
  cpuMsARound: number;
  /** The same for the sixth to ninth rounds alone. */
  warmCpuMsARound: number;
}

/** Plays one game in every seat. */
export async function playCrowd({ discord, processes, seats }: Stage, startsWithinMs = 5000): Promise<Crowd> {
  let rounds = 0;
  const next = listen(discord);
  const stopCounting = discord.onChange(
    ({ message }) => (rounds += Number(message !== undefined && showsFlash(message))),
  );

  async function cpuMs(): Promise<number> {
    const readings = await Promise.all(processes.map((one) => one.ask('read')));
    return readings.reduce((sum, reading) => sum + reading.cpuMs, 0);
  }

  async function cpuMsARoundDuring(work: () => Promise<unknown>): Promise<number> {
    const before = { cpuMs: await cpuMs(), rounds };
    await work();
    return ((await cpuMs()) - before.cpuMs) / (rounds - before.rounds);
  }

  let games: Played[] = [];
  const [cpuMsARound, warmCpuMsARound] = await Promise.all([
    cpuMsARoundDuring(async () => {
      games = await spreadOver(startsWithinMs, seats, (seat) => playMemory(discord, next, seat, 'button'));
    }),
    sleep(WARM.fromMs).then(() => cpuMsARoundDuring(() => sleep(WARM.forMs))),
  ]);
  stopCounting();
  return {
    timesUp: games.flatMap((game) => game.timesUp),
    lateMs: games.flatMap((game) => game.lateMs),
    refusals: games.reduce((sum, game) => sum + game.refusals, 0),
    repeatedPresses: games.reduce((sum, game) => sum + game.repeatedPresses, 0),
    cpuMsARound,
    warmCpuMsARound,
  };
}
