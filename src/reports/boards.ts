// The leaderboards that there are, and how each explains its scores.
import { counted, type Span } from '../card.ts';
import { FULL_POINTS } from '../games/daily.ts';
import type { Board, Game } from '../games/game.ts';
import { GAMES } from '../games/index.ts';
import { DAILY_BOARD, GAMES_TO_SETTLE, WINS_BOARD, type Standing } from '../store/standings.ts';

export interface Leaderboard extends Pick<Board, 'name'> {
  /** What its standings are stored under. */
  key: string;
  title: string;
  scoreSpans(standing: Standing): Span[];
  howToEnter: string;
  howScored: string;
}

const rounded = (value: number): string => String(Number(value.toFixed(2)));

/** A newcomer's score is far below their play, so it says what that was. */
const averageSpans = ({ score, games, points }: Standing): Span[] => [
  { bold: rounded(score) },
  games < GAMES_TO_SETTLE
    ? ` so far · averaging ${rounded(points / games)}, with ${counted(GAMES_TO_SETTLE - games, 'game')} to go`
    : ` · ${counted(games, 'game')}`,
];

const boardOf = (
  { kind, name: title, listing: { command, mode } }: Game,
  { name, unit, worst }: Board,
): Leaderboard => ({
  name,
  key: kind,
  title,
  scoreSpans: averageSpans,
  howToEnter: `Play /${command}${mode === undefined ? '' : ` mode:${mode}`} with no other options.`,
  howScored:
    `Average ${unit}${worst === undefined ? '' : ': lower is better'}.` +
    ` A full score takes ${GAMES_TO_SETTLE} games: until then, those still to go count as ${worst ?? 0}.`,
});

export const LEADERBOARDS: Leaderboard[] = [
  ...GAMES.flatMap((game) => (game.board ? boardOf(game, game.board) : [])),
  {
    name: 'daily',
    key: DAILY_BOARD,
    title: 'Daily',
    scoreSpans: ({ points, games }) => [{ bold: counted(points, 'point') }, ` · ${counted(games, 'daily', 'dailies')}`],
    howToEnter: 'Solve /daily, and start or share it in this server.',
    howScored: `Each daily that was started or shared here scores ${FULL_POINTS} less its tries.`,
  },
  {
    name: 'wins',
    key: WINS_BOARD,
    title: 'Wins',
    scoreSpans: ({ points }) => [{ bold: counted(points, 'win') }],
    howToEnter: 'Win an event, a party or a duel.',
    howScored:
      'Wins in events of 100 numbers or more, in parties of several with no other options, and in duels where each has guessed twice. A game between the same two counts once a day.',
  },
];
