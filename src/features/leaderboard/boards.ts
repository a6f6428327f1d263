// The leaderboards that there are, and how each explains its scores.
import { say, type Phrase, type Text } from '../../view/card.ts';
import { FULL_POINTS } from '../daily/game/daily.ts';
import { modeNameOf, type Board, type Game } from '../../games/game.ts';
import { GAMES } from '../games.ts';
import {
  DAILY_BOARD,
  GAMES_TO_SETTLE,
  MAX_WINS_A_DAY,
  WINS_BOARD,
  type Standing,
} from '../../store/queries/standings.ts';

export interface Leaderboard extends Pick<Board, 'name'> {
  /** What its standings are stored under. */
  key: string;
  title: Text;
  scoreOf(standing: Standing): Phrase;
  howToEnter: Phrase;
  howScored: Phrase;
}

const rounded = (value: number): number => Number(value.toFixed(2));

/** A newcomer's score is far below their play, so it says what that was. */
const averageOf = ({ score, games, missing, points }: Standing): Phrase =>
  missing > 0
    ? say('board.unsettled', { score: rounded(score), average: rounded(points / games), left: missing })
    : say('board.settled', { score: rounded(score), games });

const boardOf = ({ kind, name: title, listing }: Game, { name, about, worst }: Board): Leaderboard => ({
  name,
  key: kind,
  title,
  scoreOf: averageOf,
  howToEnter: say('board.enter', {
    command: [`/${listing.command}`, listing.mode === undefined ? '' : ' mode:', modeNameOf(listing)],
  }),
  howScored: say('board.scoring', {
    about: worst === undefined ? about : say('board.lowerIsBetter', { about }),
    games: GAMES_TO_SETTLE,
    missing: worst ?? 0,
  }),
});

export const LEADERBOARDS: Leaderboard[] = [
  ...GAMES.flatMap((game) => (game.board ? boardOf(game, game.board) : [])),
  {
    name: 'daily',
    key: DAILY_BOARD,
    title: say('daily.name'),
    scoreOf: ({ points, games }) => say('board.daily.score', { points, games }),
    howToEnter: say('board.daily.enter'),
    howScored: say('board.daily.scoring', { full: FULL_POINTS }),
  },
  {
    name: 'wins',
    key: WINS_BOARD,
    title: say('board.wins.name'),
    scoreOf: ({ points }) => say('board.wins.score', { wins: points }),
    howToEnter: say('board.wins.enter'),
    howScored: say('board.wins.scoring', { most: MAX_WINS_A_DAY }),
  },
];
