// The menu behind /help, which a mention or a DM also brings up.
import { startButton } from '../../engine/buttons.ts';
import { policyOf } from '../../engine/policy.ts';
import type { GamePlugin } from '../../engine/session.ts';
import type { Button, Card } from '../../view/card.ts';
import { DIVIDER, t, type Line, type Span } from '../../view/text.ts';
import { eventPlugin } from '../event/plugin.ts';
import { GAMES } from '../games.ts';

/** What works in the place where the menu is shown. */
export interface Surroundings {
  /** The place is a DM with the bot. */
  isDirect: boolean;
  hasMessageContent: boolean;
  /** Both the player and the bot may write there. */
  mayPlayHere: boolean;
  isUserInstall?: boolean;
  /** A sentence on where the server allows public games, unless that is everywhere. */
  gameChannels?: Span;
  /** A sentence on how to add the bot to a server. */
  invitation?: Span;
}

const worksIn = ({ isDirect, isUserInstall, mayPlayHere }: Surroundings, game: GamePlugin): boolean =>
  game.audience === 'solo' ||
  (mayPlayHere && !(isDirect && game.audience === 'crowd') && !(isUserInstall && game === eventPlugin));

function howToAnswer({ isDirect, isUserInstall, hasMessageContent, mayPlayHere }: Surroundings): Line {
  if (!mayPlayHere) return t('help.privateOnly');
  if (isUserInstall) return t('help.userInstall');
  return hasMessageContent || isDirect ? t('help.typing') : t('help.noMessageContent');
}

function smallPrint({ isDirect, isUserInstall, mayPlayHere, invitation = '' }: Surroundings): Line[] {
  if (isUserInstall) return [{ small: [t('help.needsMember'), ' ', invitation] }];
  const oneGame = isDirect ? [] : [t('help.oneGame'), ' '];
  return mayPlayHere ? [{ small: [...oneGame, t('help.noTyping')] }] : [];
}

const FRAME = { accent: 'blurple', delivery: { ephemeral: true } } as const;

/** A game that a `startButton` cannot start has an action of its own in its command, such as `duel-play`. */
function buttonFor({ mayPlayHere }: Surroundings, game: GamePlugin): Button {
  return policyOf(game).playAgain
    ? startButton(game.name, mayPlayHere ? 'here' : 'private', game.kind, '')
    : { label: game.name, action: [`${game.listing.command}-play`] };
}

const commandLines = ({ emoji, listing }: GamePlugin): Line[] => [
  [`${emoji} `, { bold: `/${listing.command}` }],
  { small: listing.about },
];

/** The first page, with each command's usual game. */
export function menuCard(around: Surroundings): Card {
  const games = GAMES.filter((game) => game.listing.mode === undefined && worksIn(around, game));
  const reports = around.isDirect || around.isUserInstall ? t('help.stats') : t('help.statsAndBoards');
  return {
    ...FRAME,
    title: [t('help.title')],
    lines: [],
    prompt: [
      // An event has no button, since its host has to set it up.
      ...(games.includes(eventPlugin) ? commandLines(eventPlugin) : []),
      DIVIDER,
      t('help.path', { mode: t('mode.liar'), level: t('level.hard') }),
      DIVIDER,
      ...(around.gameChannels ? [around.gameChannels] : []),
      howToAnswer(around),
      ...smallPrint(around),
      { small: [reports, ' ', t('help.privacy')] },
    ],
    buttons: [
      ...games
        .filter((game) => game !== eventPlugin)
        .map((game) => ({ ...buttonFor(around, game), beside: commandLines(game) })),
      { label: t('button.moreModes'), action: ['menu', 'modes'] },
    ],
  };
}

/** The second page, with the games that are a `mode` of a command. */
export function modesCard(around: Surroundings): Card {
  const games = GAMES.filter((game) => game.listing.mode !== undefined && worksIn(around, game));
  return {
    ...FRAME,
    title: [t('help.title')],
    lines: [
      ...games.map(({ emoji, name, listing }) => t('help.mode', { emoji, game: name, about: listing.about })),
      { small: t('help.modes') },
    ],
    buttons: [...games.map((game) => buttonFor(around, game)), { label: t('button.back'), action: ['menu'] }],
  };
}
