// The list of all games. The engine, /help, /stats, /leaderboard and the contract tests know of a game only from here.
import type { GamePlugin } from '../engine/session.ts';
import { guessParty, isSettling } from '../games/guess/party.ts';
import { memoryLadder } from '../games/memory/ladder.ts';
import { memoryParty } from '../games/memory/party.ts';
import { memory, memoryRelaxed } from '../games/memory/solo.ts';
import { mindreaderLiar } from '../games/mindreader/liar.ts';
import { mindreader } from '../games/mindreader/solo.ts';
import { dailyPlugin } from './daily/plugin.ts';
import { duelPlugin } from './duel/plugin.ts';
import { eventPlugin } from './event/plugin.ts';
import { psychicPlugin } from './psychic/plugin.ts';
import { guessPlugin, liarPlugin } from './skill/plugins.ts';

/** In the order in which /help, /stats and /leaderboard list them. */
export const GAMES: GamePlugin[] = [
  guessPlugin,
  { ...guessParty, hooks: { isSettling } },
  liarPlugin,
  memory,
  memoryParty,
  memoryRelaxed,
  memoryLadder,
  mindreader,
  mindreaderLiar,
  psychicPlugin,
  dailyPlugin,
  duelPlugin,
  eventPlugin,
];

export const gameOfKind = (kind: string): GamePlugin | undefined => GAMES.find((game) => game.kind === kind);

/** The other games that a command starts, by the value of its `mode` option. */
export const modesOf = (command: string): Map<string, GamePlugin> =>
  new Map(
    GAMES.flatMap((game) => (game.listing.command === command && game.listing.mode ? [[game.listing.mode, game]] : [])),
  );
