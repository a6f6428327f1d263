import { GAMES } from '../../features/games.ts';

/** The games that `hunch play` offers, by their command: each command's default mode, if that is a casual solo game. */
export const CONSOLE_GAMES = new Map(
  GAMES.filter(({ audience, policy, listing }) => audience === 'solo' && !policy && !listing.mode).map((game) => [
    game.listing.command,
    game,
  ]),
);

/** The names of those games as "a, b or c", each after `prefix`. */
export const consoleChoices = (prefix = ''): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format([...CONSOLE_GAMES.keys()].map((name) => prefix + name));
