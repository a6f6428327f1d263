// Who has come nearest to the number, for an event in which that wins when time runs out.
import * as z from 'zod';
import type { Presences } from '../../../games/game.ts';

/** The runners-up take the place of a player who leaves the server, or has their data deleted. */
const KEPT = 10;

export const near = z.object({ player: z.string(), guess: z.int(), id: z.string() });
export type Near = z.infer<typeof near>;

/** Each player's nearest guess, the nearest first, and the earliest among equals by Discord's ids. */
export function withGuess(nearest: Near[], guess: Near, target: number): Near[] {
  const distance = (one: Near): number => Math.abs(one.guess - target);
  return [...nearest, guess]
    .sort((a, b) => distance(a) - distance(b) || Number(BigInt(a.id) - BigInt(b.id)))
    .filter(({ player }, place, all) => all.findIndex((one) => one.player === player) === place)
    .slice(0, KEPT);
}

/** The nearest guess of a player who is not known to have left the server. */
export const nearestStillThere = (nearest: Near[] | undefined, presences: Presences): Near | undefined =>
  nearest?.find(({ player }) => presences[player] !== 'left');
