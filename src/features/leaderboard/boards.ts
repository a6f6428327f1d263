// The leaderboards that there are, and how each explains its scores.
import { modeNameOf, type Board, type Game } from '../../games/game.ts';
import {
  DAILY_BOARD,
  GAMES_FOR_FULL_AVERAGE,
  MAX_WINS_A_DAY,
  WINS_BOARD,
  type Standing,
} from '../../store/queries/standings.ts';
import { t, type Phrase, type Text } from '../../view/text.ts';
import { FULL_POINTS } from '../daily/game/daily.ts';
import { GAMES } from '../games.ts';

export interface Leaderboard extends Pick<Board, 'name'> {
  /** The value of `board` in its rows of `standings`. */
  key: string;
  title: Text;
  scoreOf(standing: Standing): Phrase;
  howToEnter: Phrase;
  howScored: Phrase;
}

const rounded = (value: number): number => Number(value.toFixed(2));

/** A newcomer's missing games pull their score down, so it is shown together with their real average. */
const averageOf = ({ score, games, missing, points }: Standing): Phrase =>
  missing > 0
    ? t('board.unsettled', { score: rounded(score), average: rounded(points / games), left: missing })
    : t('board.settled', { score: rounded(score), games });

const boardOf = ({ kind, name: title, listing }: Game, { name, about, worst }: Board): Leaderboard => ({
  name,
  key: kind,
  title,
  scoreOf: averageOf,
  howToEnter: t('board.enter', {
    command: [`/${listing.command}`, listing.mode === undefined ? '' : ' mode:', modeNameOf(listing)],
  }),
  howScored: t('board.scoring', {
    about: worst === undefined ? about : t('board.lowerIsBetter', { about }),
    games: GAMES_FOR_FULL_AVERAGE,
    missing: worst ?? 0,
  }),
});

export const LEADERBOARDS: Leaderboard[] = [
  ...GAMES.flatMap((game) => (game.board ? boardOf(game, game.board) : [])),
  {
    name: 'daily',
    key: DAILY_BOARD,
    title: t('daily.name'),
    scoreOf: ({ points, games }) => t('board.daily.score', { points, games }),
    howToEnter: t('board.daily.enter'),
    howScored: t('board.daily.scoring', { full: FULL_POINTS }),
  },
  {
    name: 'wins',
    key: WINS_BOARD,
    title: t('board.wins.name'),
    scoreOf: ({ points }) => t('board.wins.score', { wins: points }),
    howToEnter: t('board.wins.enter'),
    howScored: t('board.wins.scoring', { most: MAX_WINS_A_DAY }),
  },
];
