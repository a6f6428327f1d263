// Glicko-2 ratings, with the settings that Lichess uses. Each duel is a rating period of its own.
import { Glicko2 } from 'glicko2';

export interface Rating {
  rating: number;
  /** How unsure the rating is. */
  deviation: number;
  volatility: number;
}

const TAU = 0.75;
const PROVISIONAL_ABOVE = 110;

export const NEWCOMER: Rating = { rating: 1500, deviation: 500, volatility: 0.09 };

/** The rating of a level of the bot, which is known well and never changes. */
export const fixedRating = (rating: number): Rating => ({ ...NEWCOMER, rating, deviation: 30 });

export const isProvisional = ({ deviation }: Rating): boolean => deviation > PROVISIONAL_ABOVE;

/** A player's rating after one duel. `score` is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function ratingAfter(own: Rating, other: Rating, score: number): Rating {
  const ranking = new Glicko2({ tau: TAU });
  const player = ranking.makePlayer(own.rating, own.deviation, own.volatility);
  ranking.updateRatings([[player, ranking.makePlayer(other.rating, other.deviation, other.volatility), score]]);
  return { rating: player.getRating(), deviation: player.getRd(), volatility: player.getVol() };
}
