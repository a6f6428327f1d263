// The leaderboards that there are, and how each explains its scores.
import { modeNameOf, type Board, type Game } from '../../games/game.ts';
import { GAMES_FOR_FULL_AVERAGE, MAX_WINS_A_DAY, WINS_BOARD, type Standing } from '../../store/queries/standings.ts';
import type { Sql } from '../../store/tables.ts';
import { t, toTwoDecimals, type Phrase, type Text } from '../../view/text.ts';
import { daily } from '../daily/game/daily.ts';
import { DAYS_A_WEEK, FULL_POINTS } from '../daily/game/points.ts';
import { duel } from '../duel/game/duel.ts';
import { NEWCOMER } from '../duel/rating/glicko.ts';
import { ratingsOf } from '../duel/rating/queries.ts';
import { ratingText } from '../duel/rating/rate.ts';
import { GAMES } from '../games.ts';

type Wording = (standing: Standing) => Phrase;

export interface Leaderboard extends Pick<Board, 'name'> {
  /** The value of `board` in its rows of `standings`. */
  key: string;
  title: Text;
  emoji: string;
  /** The board has no weeks. */
  isAllTimeOnly?: boolean;
  /** Returns the function that words the scores of these players, after reading whatever that needs. */
  scoresOf(db: Sql, players: string[]): Promise<Wording> | Wording;
  howToEnter: Phrase;
  howScored: Phrase;
}

/** Words an average score. A newcomer's missing games count as the worst, so their real average is shown too. */
const averageOf = ({ score, games, missing, points }: Standing): Phrase =>
  missing > 0
    ? t('board.unsettled', { score: toTwoDecimals(score), average: toTwoDecimals(points / games), left: missing })
    : t('board.settled', { score: toTwoDecimals(score), games });

const boardOf = ({ kind, name: title, emoji, listing }: Game, { name, about, worst }: Board): Leaderboard => ({
  name,
  key: kind,
  title,
  emoji,
  scoresOf: () => averageOf,
  howToEnter: t('board.enter', {
    command: [`/${listing.command}`, listing.mode === undefined ? '' : ' mode:', modeNameOf(listing)],
  }),
  howScored: t('board.scoring', {
    about: worst === undefined ? about : t('board.lowerIsBetter', { about }),
    games: GAMES_FOR_FULL_AVERAGE,
    missing: worst ?? 0,
  }),
});

/** The first is the one that /leaderboard opens by itself. */
export const LEADERBOARDS: Leaderboard[] = [
  {
    name: 'daily',
    key: daily.kind,
    title: daily.name,
    emoji: daily.emoji,
    scoresOf:
      () =>
      ({ score: points, games, tiebreak: tries }) =>
        t('board.daily.score', { points, games, tries }),
    howToEnter: t('board.daily.enter'),
    howScored: t('board.daily.scoring', { full: FULL_POINTS, days: DAYS_A_WEEK }),
  },
  {
    name: 'duel',
    key: duel.kind,
    title: duel.name,
    emoji: duel.emoji,
    isAllTimeOnly: true,
    async scoresOf(db, players) {
      const ratings = await ratingsOf(db, players);
      return ({ player, games }) =>
        t('board.duel.score', { rating: ratingText(ratings.get(player) ?? NEWCOMER), games });
    },
    howToEnter: t('board.duel.enter'),
    howScored: t('board.duel.scoring'),
  },
  ...GAMES.flatMap((game) => (game.board ? boardOf(game, game.board) : [])),
  {
    name: 'wins',
    key: WINS_BOARD,
    title: t('board.wins.name'),
    emoji: '🏆',
    scoresOf:
      () =>
      ({ points }) =>
        t('board.wins.score', { wins: points }),
    howToEnter: t('board.wins.enter'),
    howScored: t('board.wins.scoring', { most: MAX_WINS_A_DAY }),
  },
];
