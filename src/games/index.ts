import { daily } from './daily.ts';
import { duel } from './duel/duel.ts';
import { event } from './event/event.ts';
import type { Game } from './game.ts';
import { guessLiar } from './guess/liar.ts';
import { guessParty } from './guess/party.ts';
import { guess } from './guess/solo.ts';
import { memoryLadder } from './memory/ladder.ts';
import { memoryParty } from './memory/party.ts';
import { memory, memoryRelaxed } from './memory/solo.ts';
import { mindreaderLiar } from './mindreader/liar.ts';
import { mindreader } from './mindreader/solo.ts';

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
