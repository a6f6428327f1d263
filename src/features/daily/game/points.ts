// How a solved daily is ranked on its day, and what it adds to a server's board.

/** A daily's points are this, less its tries. */
export const FULL_POINTS = 30;
/** The average tries of optimal play in the daily's range, to two decimals. */
const IDEAL_TRIES = 8.85;
/** A week counts this many of a player's days, so that missing a day or two costs nothing. */
export const DAYS_A_WEEK = 5;

/**
 * A daily's points, in hundredths. Real tries are mostly luck, so this counts the tries that the guesses would need on
 * average: the ideal plus their total `cost`. Only a daily that has not been reviewed goes by its real tries.
 */
export const pointsFor = ({ tries, cost }: { tries: number; cost?: number }): number =>
  Math.round(100 * Math.max(FULL_POINTS - (cost === undefined ? tries : IDEAL_TRIES + cost), 1));

/** `rankedSkill` gives the skill multiplied by this, so that it can be stored as a whole number. */
export const SKILL_UNIT = 10_000;

/**
 * The skill that a day is ranked by, in ten-thousandths, or null without a review. Good players all have a skill of 98
 * or 99, so with whole numbers their tries would decide, and those are mostly luck.
 */
export const rankedSkill = ({ cost }: { cost?: number }): number | null =>
  cost === undefined ? null : Math.round((100 * SKILL_UNIT * IDEAL_TRIES) / (IDEAL_TRIES + cost));
