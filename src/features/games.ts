import { daily } from './daily/game/daily.ts';
import { duel } from './duel/game/duel.ts';
import { event } from './event/game/event.ts';
import type { Game } from '../games/game.ts';
import { guessLiar } from '../games/guess/liar.ts';
import { guessParty } from '../games/guess/party.ts';
import { guess } from '../games/guess/solo.ts';
import { memoryLadder } from '../games/memory/ladder.ts';
import { memoryParty } from '../games/memory/party.ts';
import { memory, memoryRelaxed } from '../games/memory/solo.ts';
import { mindreaderLiar } from '../games/mindreader/liar.ts';
import { mindreader } from '../games/mindreader/solo.ts';

/** In the order in which /help, /stats and /leaderboard list them. */
export const GAMES: Game[] = [
  guess,
  guessParty,
  guessLiar,
  memory,
  memoryParty,
  memoryRelaxed,
  memoryLadder,
  mindreader,
  mindreaderLiar,
  daily,
  duel,
  event,
];

export const gameOfKind = (kind: string): Game | undefined => GAMES.find((game) => game.kind === kind);

/** The other games that a command starts, by the value of its `mode` option. */
export const modesOf = (command: string): Map<string, Game> =>
  new Map(
    GAMES.flatMap((game) => (game.listing.command === command && game.listing.mode ? [[game.listing.mode, game]] : [])),
  );
