import { GAMES } from '../../features/games.ts';

/** Each command's usual game, if it is a casual one for one player. By the name of that command. */
export const CONSOLE_GAMES = new Map(
  GAMES.filter(({ audience, policy, listing }) => audience === 'solo' && !policy && !listing.mode).map((game) => [
    game.listing.command,
    game,
  ]),
);

export const consoleChoices = (prefix = ''): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format([...CONSOLE_GAMES.keys()].map((name) => prefix + name));
