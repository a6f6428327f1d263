// A player's streak of dailies. It survives one missed day in seven, and a change of time zone never costs a day.
import { dayOf, endOfDay, UTC } from '../../platform/calendar.ts';
import type { Tables } from '../../store/tables.ts';

const FORGIVES_EVERY_DAYS = 7;

export type Streak = Omit<Tables['daily_players'], 'player_id' | 'zone'>;

export const NO_STREAK: Streak = { streak: 0, best_streak: 0, last_won_day: 0, won_zone: UTC, forgiven_day: null };

/** Which daily a player has opened, where and when. */
type Opening = Pick<Tables['daily_games'], 'day' | 'zone' | 'opened_at'>;

/** What is left of a streak when this daily is opened. `forgivenDay` is the missed day that it has just survived. */
export function streakBefore(held: Streak, { day, opened_at }: Opening): { days: number; forgivenDay?: number } {
  const firstMissed = held.last_won_day + 1;
  // A day is missed only if it is also over in the zone of the last win or visit. Someone who moves east skips a date.
  const missed = Math.min(day, dayOf(opened_at, held.won_zone)) - firstMissed;
  if (missed <= 0) return { days: held.streak };
  const mayForgive = firstMissed - (held.forgiven_day ?? -Infinity) >= FORGIVES_EVERY_DAYS;
  return missed === 1 && mayForgive ? { days: held.streak, forgivenDay: firstMissed } : { days: 0 };
}

/**
 * The streak of a player who has come to a zone in which there is no later date for them to win yet. Their next day
 * has not begun there, so they cannot be missing it.
 */
export const streakAfterVisit = (held: Streak, zone: string): Streak =>
  endOfDay(held.last_won_day, zone) > endOfDay(held.last_won_day, held.won_zone) ? { ...held, won_zone: zone } : held;

export function streakAfterWin(held: Streak, opening: Opening): Streak {
  const { days, forgivenDay } = streakBefore(held, opening);
  // Someone who moves west can still win a date that they had missed, which then needs no forgiving.
  const earlierForgiven = days === 0 || held.forgiven_day === opening.day ? null : held.forgiven_day;
  const isLatest = opening.day > held.last_won_day;
  return {
    streak: days + 1,
    best_streak: Math.max(held.best_streak, days + 1),
    last_won_day: isLatest ? opening.day : held.last_won_day,
    won_zone: isLatest ? opening.zone : streakAfterVisit(held, opening.zone).won_zone,
    forgiven_day: forgivenDay ?? earlierForgiven,
  };
}

/** The streak that a win today would add to. */
export const currentStreak = (player: Tables['daily_players'], now: number): number =>
  streakBefore(player, { day: dayOf(now, player.zone), zone: player.zone, opened_at: now }).days;
