// How a solved daily is ranked on its day, and what it adds to a server's board.

export const FULL_POINTS = 30;
/** The average tries of best play, as the points count them. */
const IDEAL_TRIES = 8.85;
/** A week counts this many of a player's days, so that missing a day or two costs nothing. */
export const DAYS_A_WEEK = 5;

/**
 * The points in hundredths: 30 less the tries that the guesses deserved, which is the ideal plus their total `cost`. A
 * daily that has not been reviewed goes by its real tries.
 */
export const pointsFor = ({ tries, cost }: { tries: number; cost?: number }): number =>
  Math.round(100 * Math.max(FULL_POINTS - (cost === undefined ? tries : IDEAL_TRIES + cost), 1));

/** A skill of 1 as `rankedSkill` gives it. */
export const SKILL_UNIT = 10_000;

/**
 * The skill that a day is ranked by, in ten-thousandths, or null without a review. Good players all have a skill of 98
 * or 99, so with whole numbers their tries would decide, and those are mostly luck.
 */
export const rankedSkill = ({ cost }: { cost?: number }): number | null =>
  cost === undefined ? null : Math.round((100 * SKILL_UNIT * IDEAL_TRIES) / (IDEAL_TRIES + cost));
