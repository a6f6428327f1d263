// A player's streak of dailies. It survives one missed day in seven, and a change of time zone never costs a day.
import { dayOf, endOfDay, UTC } from '../../platform/calendar.ts';
import type { Tables } from '../../store/tables.ts';

const FORGIVES_EVERY_DAYS = 7;

/** `last_won_day` is the latest day won. The day after it is missed once it has ended in `won_zone`. */
export type Streak = Omit<Tables['daily_players'], 'player_id' | 'zone'>;

export const NO_STREAK: Streak = { streak: 0, best_streak: 0, last_won_day: 0, won_zone: UTC, forgiven_day: null };

/** Which daily a player has opened, where and when. */
type Opening = Pick<Tables['daily_games'], 'day' | 'zone' | 'opened_at'>;

/** What is left of a streak when this daily is opened. `forgivenDay` is the missed day that it has just survived. */
export function streakBefore(saved: Streak, { day, opened_at }: Opening): { days: number; forgivenDay?: number } {
  const firstMissed = saved.last_won_day + 1;
  // A player who moves east can skip a date without having missed it. So a day counts as missed only if it is also over
  // in the zone of their last win or visit.
  const missed = Math.min(day, dayOf(opened_at, saved.won_zone)) - firstMissed;
  if (missed <= 0) return { days: saved.streak };
  const mayForgive = firstMissed - (saved.forgiven_day ?? -Infinity) >= FORGIVES_EVERY_DAYS;
  return missed === 1 && mayForgive ? { days: saved.streak, forgivenDay: firstMissed } : { days: 0 };
}

/**
 * The streak after a player has opened /daily in this zone and found no newer date to play. If their next day begins
 * later here than in `won_zone`, the streak goes by this zone from then on. Otherwise the same object is returned.
 */
export const streakAfterVisit = (saved: Streak, zone: string): Streak =>
  endOfDay(saved.last_won_day, zone) > endOfDay(saved.last_won_day, saved.won_zone)
    ? { ...saved, won_zone: zone }
    : saved;

export function streakAfterWin(saved: Streak, opening: Opening): Streak {
  const { days, forgivenDay } = streakBefore(saved, opening);
  // The last forgiven day is forgotten when a new streak begins. It is also forgotten if this win is of that very day,
  // which a player who moves west can still play.
  const earlierForgiven = days === 0 || saved.forgiven_day === opening.day ? null : saved.forgiven_day;
  const isLatest = opening.day > saved.last_won_day;
  return {
    streak: days + 1,
    best_streak: Math.max(saved.best_streak, days + 1),
    last_won_day: isLatest ? opening.day : saved.last_won_day,
    won_zone: isLatest ? opening.zone : streakAfterVisit(saved, opening.zone).won_zone,
    forgiven_day: forgivenDay ?? earlierForgiven,
  };
}

/** The streak that a win today would add to. */
export const currentStreak = (player: Tables['daily_players'], now: number): number =>
  streakBefore(player, { day: dayOf(now, player.zone), zone: player.zone, opened_at: now }).days;
