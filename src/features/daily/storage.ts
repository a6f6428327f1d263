// Loads and saves dailies for the engine. A player can go on with a daily in any server or DM, so it is saved by its
// player and its day, and not by its channel.
import type { FeatureStorage, Session } from '../../engine/session.ts';
import type { Step } from '../../games/game.ts';
import { DAY_MS, endOfDay } from '../../platform/calendar.ts';
import type { Sql } from '../../store/tables.ts';
import { t } from '../../view/text.ts';
import { spentLines } from './game/cards.ts';
import { daily } from './game/daily.ts';
import { GRACE_MS } from './game/days.ts';
import { dailyOf, dailyPlayerOf, notePlayedIn, saveDaily, saveStreak, type DailyRow } from './queries.ts';
import { readDaily, storedDaily } from './saved-game.ts';
import { NO_STREAK, streakAfterWin, streakBefore } from './streak.ts';
import { isSpent, todayFor } from './today.ts';

/** A daily belongs to no server or channel, since it follows its player. */
export const NO_CHANNEL = { guildId: '', channelId: '', placement: 'ownPrivateCard' } as const;

/** The id of a player's game on a day, which is also its key. */
export const dailyId = (day: number, player: string): string => `daily.${day}.${player}`;

function partsOf(id: string): { day: number; player: string } {
  const [, day, player = ''] = id.split('.');
  return { day: Number(day), player };
}

/** The days that can be today in some zone. This runs for most typed messages, so it avoids the slow calendar. */
export const daysAround = (now: number): number[] => [-1, 0, 1].map((shift) => Math.floor(now / DAY_MS) + shift);

/** The `data` of a daily's row once this step is saved. */
function dataAfter(session: Session, step: Step): string {
  const { server } = daily.state.parse(session.state);
  return JSON.stringify(storedDaily.parse({ ...session, server, won: step.report }));
}

async function saveWin(db: Sql, row: DailyRow): Promise<void> {
  const player = await notePlayedIn(db, row.player_id, row.zone);
  await saveStreak(db, row.player_id, streakAfterWin(player, row));
}

export const dailyStorage: FeatureStorage = {
  ownsKey: (key) => key.startsWith('daily.'),
  keysFor: (player, now) => daysAround(now).map((day) => dailyId(day, player)),

  // A daily that has been won is no running game, so it is not found.
  async load(db, key, game) {
    const { day, player } = partsOf(key);
    const row = await dailyOf(db, player, day);
    const saved = readDaily(row);
    if (!row || !saved || saved.won) return undefined;
    const { server, state, ...rest } = saved;
    const { days, forgivenDay } = streakBefore((await dailyPlayerOf(db, player)) ?? NO_STREAK, row);
    const midnight = endOfDay(day, row.zone);
    return {
      ...NO_CHANNEL,
      ...rest,
      state: { ...state, day, zone: row.zone, midnight, streak: days + 1, forgivenDay, server },
      game,
      key,
      id: key,
      revision: row.revision,
      owner: player,
      names: {},
      options: '',
      wakeAt: midnight + GRACE_MS,
      heldSince: 0,
      savedAt: 0,
    };
  },

  async save(db, session, step, store) {
    const { owner: player_id, revision, savedAt } = session;
    const { day, zone, streak, forgivenDay } = daily.state.parse(session.state);
    const before = await dailyOf(db, player_id, day);
    // A first step is refused if the player has had this day's game already. A damaged row does not count, and is
    // replaced.
    const maySave =
      revision === 1
        ? !readDaily(before) && !(await isSpent(db, store, player_id, day))
        : before?.revision === revision - 1;
    const row = {
      player_id,
      day,
      revision: (before?.revision ?? 0) + 1,
      zone,
      opened_at: before?.opened_at ?? savedAt,
      streak,
      forgiven_day: forgivenDay ?? null,
      data: dataAfter(session, step),
    };
    if (!maySave || !(await saveDaily(db, row))) return false;
    if (revision === 1) await notePlayedIn(db, player_id, zone);
    if (step.report) await saveWin(db, row);
    return true;
  },

  isSaved: async (db, session, step) =>
    (await dailyOf(db, session.owner, partsOf(session.key).day))?.data === dataAfter(session, step),

  async explain(store, key, reason, now) {
    const { day, player } = partsOf(key);
    if (reason === 'stale') return [t('daily.stale')];
    const today = await todayFor(store, player, '', now);
    // The two answers below send the player to /daily, which has no game for someone who has deleted today's.
    if (today.isSpent) return spentLines(today.nextAt);
    // Today's daily is not called over once it is won, since /daily still shows it.
    return [day < today.day ? t('daily.over') : t('daily.stale')];
  },
};
