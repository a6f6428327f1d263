// The cards of a daily that has been won: the player's own, and the one that they share.
import { skillLine } from '../../../games/guess/rules.ts';
import type { Button, Card } from '../../../view/card.ts';
import type { TilesFigure } from '../../../view/pictures/figure.ts';
import { caption, type Picture } from '../../../view/pictures/picture.ts';
import { DIVIDER, joined, t, type Line, type Named, type Span } from '../../../view/text.ts';
import { dateOf } from './days.ts';

const MAX_MISSES_SHOWN = 19;
const SQUARES = { good: '🟩', fair: '🟨', poor: '🟥', gap: '…', hit: '🎯' };

export const DAILY_LOOK = { emoji: '📅', colour: 'cyan' } as const;

export const PLAY_DAILY: Button = { label: t('button.play'), action: ['daily-play'], tone: 'primary' };

/** A daily that was won. `streak` includes this day. */
export interface Solved {
  day: number;
  streak: number;
  /** The missed day that the streak has just survived. */
  forgivenDay?: number;
  tries: number;
  /** For each miss, the share of the possibilities that it left: 0.5 if it halved them, and 1 if it taught nothing. */
  doubtLeft: number[];
  skill?: number;
  /** How many tries the guesses added to the average of optimal play. */
  cost?: number;
}

/** The title of a public card. It names the game in full, since its readers may not know the bot. */
export const publicTitle = (day: number, after: Span): Span[] =>
  joined([[`${DAILY_LOOK.emoji} `, t('daily.title', { date: dateOf(day) })], after]);

const nextDailyLine = (startsAt: number): Line => ({ small: t('daily.next', { countdown: { countdown: startsAt } }) });

/** For a player who has had this day's game, and then deleted their data. */
export const spentLines = (nextAt: number): Line[] => [t('daily.spent'), nextDailyLine(nextAt)];

/** A tile for each guess, which says how much that guess narrowed the search. */
const tilesOf = ({ doubtLeft, tries }: Solved): TilesFigure<unknown>['tiles'] => [
  ...doubtLeft.slice(0, MAX_MISSES_SHOWN).map((left) => (left <= 0.6 ? 'good' : left <= 0.85 ? 'fair' : 'poor')),
  ...(tries > MAX_MISSES_SHOWN + 1 ? (['gap'] as const) : []),
  'hit',
];

const solvedLine = ({ tries }: Solved): Line => ['🎉 ', { bold: t('daily.solved', { tries }) }];

const forgivenLines = ({ forgivenDay }: Solved): Line[] =>
  forgivenDay === undefined ? [] : [{ small: t('daily.forgiven', { date: dateOf(forgivenDay) }) }];

const scoreLines = (solved: Solved, belowStreak: Line[] = []): Line[] => [
  tilesOf(solved)
    .map((tile) => SQUARES[tile])
    .join(''),
  t('daily.streak', { days: solved.streak }),
  ...belowStreak,
  ...(solved.skill === undefined ? [] : [skillLine(solved.skill)]),
];

/** The player's own card, with `lines` on how the game went. Without `nextAt`, the next daily has begun already. */
export const solvedCard = (solved: Solved, nextAt: number | undefined, lines: Line[] = []): Card => ({
  accent: 'green',
  title: [dateOf(solved.day)],
  lines: [solvedLine(solved), ...lines, DIVIDER, ...scoreLines(solved, forgivenLines(solved))],
  prompt: [nextAt === undefined ? t('daily.nextIsOpen') : nextDailyLine(nextAt)],
  buttons: [
    ...(nextAt === undefined ? [{ ...PLAY_DAILY, label: t('button.playToday') }] : []),
    { label: t('button.share'), action: ['daily-share', String(solved.day)], tone: 'primary' },
    { label: t('button.review'), action: ['daily-review', String(solved.day)] },
    { label: t('button.rules'), action: ['daily-rules'] },
  ],
});

function pictureOf(solved: Solved, player: Named): Picture {
  const { day, tries, streak, skill } = solved;
  const tiles = tilesOf(solved);
  const count = (kind: string): number => tiles.filter((tile) => tile === kind).length;
  const [good, fair, poor] = [count('good'), count('fair'), count('poor')];
  return {
    figure: {
      kind: 'tiles',
      accent: DAILY_LOOK.colour,
      title: caption(t('daily.name')),
      subtitle: caption(joined([player, dateOf(day)])),
      stats: [
        ...(skill === undefined ? [] : [{ value: caption(`${skill}`), label: caption(t('picture.skill')) }]),
        { value: caption(`${tries}`), label: caption(t('picture.tries')) },
        { value: caption(`${streak}`), label: caption(t('picture.streak')) },
      ],
      tiles,
    },
    alt: caption(
      t('daily.alt', { player, date: dateOf(day), tries, streak, good, fair, poor }),
      skill === undefined ? [] : [' ', t('guess.skill', { skill })],
    ),
  };
}

/** The card that Share posts. It says how the game went, without any of its numbers. */
export const sharedCard = (solved: Solved, player: Named): Card => ({
  accent: DAILY_LOOK.colour,
  title: publicTitle(solved.day, player),
  lines: [solvedLine(solved), ...scoreLines(solved)],
  picture: pictureOf(solved, player),
  buttons: [PLAY_DAILY],
});
