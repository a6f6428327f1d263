// What /help is expected to offer. It follows from the list of games, so that a new game needs no change here.
import { GAMES } from '../../src/features/games.ts';
import { textOf } from '../../src/view/localize.ts';

/** Every game but the event, which its host has to set up. */
export const GAMES_IN_MENU = GAMES.filter(({ kind }) => kind !== 'event');

export const labelOf = (game) => textOf(game.name);

export const FIRST_PAGE = [...GAMES_IN_MENU.filter(({ listing }) => !listing.mode).map(labelOf), 'More modes'];
