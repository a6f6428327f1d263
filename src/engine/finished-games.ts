// Counts the games that have ended, for /metrics.
import type { Over } from '../games/game.ts';
import type { Monitor } from '../platform/monitor.ts';

/** A game counts once, under the first of these that any of its players had. It is `none` if nobody has a result. */
const OUTCOMES = ['won', 'lost', 'finished', 'quit', 'interrupted', 'none'] as const;

/** Starts each series at zero, because Prometheus sees no increase in one that only appears with its first game. */
export function startCounting({ finishedGames }: Monitor, games: { kind: string }[]): void {
  for (const { kind } of games) for (const outcome of OUTCOMES) finishedGames.inc({ kind, outcome }, 0);
}

export function countFinished({ finishedGames }: Monitor, kind: string, { results = [] }: Over): void {
  const outcome = OUTCOMES.find((one) => results.some((result) => result.outcome === one)) ?? 'none';
  finishedGames.inc({ kind, outcome });
}
