// The menu behind /help, which a mention or a DM also brings up.
import { say, type Button, type Card, type Line, type Span } from '../../view/card.ts';
import type { Game } from '../../games/game.ts';
import { GAMES } from '../games.ts';
import { startButton } from '../../engine/buttons.ts';
import { policyOf } from '../../engine/policy.ts';

/** What works where the menu is shown. */
export interface Surroundings {
  isDirect: boolean;
  hearsTyping: boolean;
  /** Both the player and the bot may write there. */
  mayPlayHere: boolean;
  /** The bot is no member here. */
  isGuest?: boolean;
  /** How to make it one. */
  invitation?: Span;
}

const worksIn = ({ isDirect, isGuest, mayPlayHere }: Surroundings, game: Game): boolean =>
  game.audience === 'solo' || (mayPlayHere && !isDirect && !(isGuest && game.policy === 'event'));

function howToPlay({ isDirect, isGuest, hearsTyping, mayPlayHere, invitation = '' }: Surroundings): Line[] {
  const how = !mayPlayHere
    ? say('help.privateOnly')
    : isGuest
      ? say('help.guest')
      : hearsTyping || isDirect
        ? say('help.typing')
        : say('help.deaf');
  if (isGuest) return [how, { small: [say('help.needsMember'), ' ', invitation] }];
  if (!mayPlayHere) return [how];
  const oneGame = isDirect ? [] : [say('help.oneGame'), ' '];
  return [how, { small: [...oneGame, say('help.noTyping')] }];
}

/** An event has no button, since its host has to set it up. One that Play again cannot start has an action of its own. */
function buttonsFor({ mayPlayHere }: Surroundings, game: Game): Button[] {
  const label = game.name;
  const button = policyOf(game).playAgain
    ? startButton(label, mayPlayHere ? 'here' : 'private', game.kind, '')
    : { label, action: [`${game.listing.command}-play`] };
  return game.policy === 'event' ? [] : [{ ...button, tone: 'primary' }];
}

export function menuCard(around: Surroundings): Card {
  const games = GAMES.filter((game) => game.listing.mode === undefined && worksIn(around, game));
  const lines = games.map(({ listing }): Line => [
    `${'emoji' in listing ? listing.emoji : ''} `,
    { bold: `/${listing.command}` },
    ' ',
    listing.about,
  ]);
  const reports = around.isDirect || around.isGuest ? say('help.stats') : say('help.statsAndBoards');
  return {
    aside: true,
    lines: [...lines, '', ...howToPlay(around), { small: [reports, ' ', say('help.privacy')] }],
    buttons: [
      ...games.flatMap((game) => buttonsFor(around, game)),
      { label: say('button.moreModes'), action: ['menu', 'modes'] },
    ],
  };
}

export function modesCard(around: Surroundings): Card {
  const games = GAMES.filter((game) => game.listing.mode !== undefined && worksIn(around, game));
  const lines = games.map(({ name, listing }): Line => say('help.mode', { game: name, about: listing.about }));
  return {
    aside: true,
    lines: [...lines, { small: say('help.modes') }],
    buttons: [...games.flatMap((game) => buttonsFor(around, game)), { label: say('button.back'), action: ['menu'] }],
  };
}
