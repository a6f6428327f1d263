// The menu behind /help, which a mention or a DM also brings up.
import type { Button, Card, Line, Span } from '../card.ts';
import type { Game } from '../games/game.ts';
import { GAMES } from '../games/index.ts';
import { startButton } from '../sessions/buttons.ts';
import { policyOf } from '../sessions/policy.ts';

/** What works where the menu is shown. */
export interface Surroundings {
  isDirect: boolean;
  hearsTyping: boolean;
  /** Both the player and the bot may write there. */
  mayPlayHere: boolean;
  /** The bot is no member here. */
  isGuest?: boolean;
  /** How to make it one. */
  invitation?: Span[];
}

const WORDS = {
  typing: 'To answer, just type, press a button or use /answer.',
  deaf: 'To answer, press a button, use /answer or mention me.',
  guest: 'Play by the buttons. Friends here can press them too, without adding me.',
  needsMember: 'Typed answers, events, threads and leaderboards need me as a member. ',
  privateOnly: 'Games here are private. To answer, press a button or use /answer.',
  oneGame: 'One game runs in a channel, and /stop ends it. With private:True only you see yours. ',
  noTyping: 'Typing does not reach a private game or the daily.',
  modes: 'Each is also a mode of /guess, /memory or /mindreader.',
  more: (boards: string): string =>
    `/stats${boards} how you play. /privacy exports or deletes what I store: ids, names and results, never chat.`,
};

const worksIn = ({ isDirect, isGuest, mayPlayHere }: Surroundings, game: Game): boolean =>
  game.audience === 'solo' || (mayPlayHere && !isDirect && !(isGuest && game.policy === 'event'));

function howToPlay({ isDirect, isGuest, hearsTyping, mayPlayHere, invitation = [] }: Surroundings): Line[] {
  if (isGuest) return [mayPlayHere ? WORDS.guest : WORDS.privateOnly, { small: [WORDS.needsMember, ...invitation] }];
  if (!mayPlayHere) return [WORDS.privateOnly];
  return [
    hearsTyping || isDirect ? WORDS.typing : WORDS.deaf,
    { small: `${isDirect ? '' : WORDS.oneGame}${WORDS.noTyping}` },
  ];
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
    ` ${listing.about}`,
  ]);
  return {
    aside: true,
    lines: [
      ...lines,
      '',
      ...howToPlay(around),
      { small: WORDS.more(around.isDirect || around.isGuest ? ' shows' : ' and /leaderboard show') },
    ],
    buttons: [...games.flatMap((game) => buttonsFor(around, game)), { label: 'More modes', action: ['menu', 'modes'] }],
  };
}

export function modesCard(around: Surroundings): Card {
  const games = GAMES.filter((game) => game.listing.mode !== undefined && worksIn(around, game));
  const lines = games.map(({ name, listing }): Line => [{ bold: name }, `: ${listing.about}`]);
  return {
    aside: true,
    lines: [...lines, { small: WORDS.modes }],
    buttons: [...games.flatMap((game) => buttonsFor(around, game)), { label: 'Back', action: ['menu'] }],
  };
}
