// The menu behind /help, which a mention or a DM also brings up.
import { startButton } from '../../engine/buttons.ts';
import { policyOf } from '../../engine/policy.ts';
import type { Game } from '../../games/game.ts';
import type { Button, Card } from '../../view/card.ts';
import { t, type Line, type Span } from '../../view/text.ts';
import { GAMES } from '../games.ts';

/** What works where the menu is shown. */
export interface Surroundings {
  isDirect: boolean;
  hasMessageContent: boolean;
  /** Both the player and the bot may write there. */
  mayPlayHere: boolean;
  /** The bot is no member here. */
  isUserInstall?: boolean;
  /** How to make it one. */
  invitation?: Span;
}

const worksIn = ({ isDirect, isUserInstall, mayPlayHere }: Surroundings, game: Game): boolean =>
  game.audience === 'solo' || (mayPlayHere && !isDirect && !(isUserInstall && game.policy === 'event'));

function howToPlay({ isDirect, isUserInstall, hasMessageContent, mayPlayHere, invitation = '' }: Surroundings): Line[] {
  const how = !mayPlayHere
    ? t('help.privateOnly')
    : isUserInstall
      ? t('help.userInstall')
      : hasMessageContent || isDirect
        ? t('help.typing')
        : t('help.noMessageContent');
  if (isUserInstall) return [how, { small: [t('help.needsMember'), ' ', invitation] }];
  if (!mayPlayHere) return [how];
  const oneGame = isDirect ? [] : [t('help.oneGame'), ' '];
  return [how, { small: [...oneGame, t('help.noTyping')] }];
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
  const reports = around.isDirect || around.isUserInstall ? t('help.stats') : t('help.statsAndBoards');
  return {
    delivery: { ephemeral: true },
    lines: [...lines, '', ...howToPlay(around), { small: [reports, ' ', t('help.privacy')] }],
    buttons: [
      ...games.flatMap((game) => buttonsFor(around, game)),
      { label: t('button.moreModes'), action: ['menu', 'modes'] },
    ],
  };
}

export function modesCard(around: Surroundings): Card {
  const games = GAMES.filter((game) => game.listing.mode !== undefined && worksIn(around, game));
  const lines = games.map(({ name, listing }): Line => t('help.mode', { game: name, about: listing.about }));
  return {
    delivery: { ephemeral: true },
    lines: [...lines, { small: t('help.modes') }],
    buttons: [...games.flatMap((game) => buttonsFor(around, game)), { label: t('button.back'), action: ['menu'] }],
  };
}
