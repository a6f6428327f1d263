// A daily is played like any other game, but it is saved in its player's one row of `dailies`, beside their streak.
import * as z from 'zod';
import { storedPosition, type FeatureStorage, type Session } from '../../engine/session.ts';
import type { Step } from '../../games/game.ts';
import { liarState } from '../../games/guess/liar.ts';
import { parseStored } from '../../store/json.ts';
import { markerOf } from '../../store/queries/markers.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import { t } from '../../view/text.ts';
import { spentLines, type Solved } from './game/cards.ts';
import { daily, dailyWin } from './game/daily.ts';
import { dayOf, endOfDay } from './game/days.ts';
import { dailyOf, saveDaily, type DailyRow } from './queries.ts';

/** A daily belongs to no server or channel, since it follows its player. */
export const DAILY_PLACE = { guildId: '', channelId: '', placement: 'ownPrivateCard' } as const;

/** The id of a player's game on a day, which is also its key. */
export const dailyId = (day: number, player: string): string => `daily.${day}.${player}`;

function partsOf(id: string): { day: number; player: string } {
  const [, day, player = ''] = id.split('.');
  return { day: Number(day), player };
}

/** The key of the marker which says that a player has had this day's game, and then deleted their data. */
export const dailyPseudonym = (store: Store, player: string, day: number): string =>
  store.pseudonym(`daily.${day}`, player);

const isSpent = async (db: Sql, store: Store, player: string, day: number): Promise<boolean> =>
  (await markerOf(db, dailyPseudonym(store, player, day))) !== undefined;

/** The player's streak as it stands on this day. */
export const streakOn = (row: DailyRow, day: number): number => (row.last_won_day >= day - 1 ? row.streak : 0);

/** The JSON in a row of `dailies`. */
const storedDaily = storedPosition.extend({
  state: liarState,
  lastMove: z.string(),
  won: dailyWin.optional(),
  /** The server that the game counts for. It is empty if the game was started where the bot is no member. */
  server: z.string(),
  /** The channel of its last move. */
  channelId: z.string(),
  /** The channels in which the win has been shared. */
  sharedIn: z.array(z.string()).optional(),
});

export const readDaily = (row: DailyRow): z.infer<typeof storedDaily> | undefined => parseStored(storedDaily, row.data);

/** A win, with the server that it was started in. */
type StoredWin = Solved & { server: string };

function solvedOn(row: DailyRow | undefined, day: number): StoredWin | undefined {
  if (row?.day !== day) return undefined;
  const game = readDaily(row);
  return game?.won && { ...game.won, day, streak: row.streak, server: game.server };
}

/** Where a player stands with today's daily. */
export interface Today {
  day: number;
  streak: number;
  solved?: StoredWin;
  /** They have had today's game, and then deleted their data. */
  isSpent: boolean;
}

export const todayFor = (store: Store, player: string, now: number): Promise<Today> =>
  store.read(async (db) => {
    const row = await dailyOf(db, player);
    // A process whose clock is a little behind goes on with the game that another process has started.
    const day = Math.max(dayOf(now), row?.day ?? 0);
    const streak = row ? streakOn(row, day) : 0;
    return { day, streak, solved: solvedOn(row, day), isSpent: await isSpent(db, store, player, day) };
  });

/** Notes that a win is shared in a channel, or takes that back. Returns the win, or undefined if there is none. */
export async function setShared(
  db: Sql,
  id: string,
  channelId: string,
  isShared: boolean,
): Promise<Solved | 'unchanged' | undefined> {
  const { day, player } = partsOf(id);
  const row = await dailyOf(db, player);
  const [game, solved] = [row && readDaily(row), solvedOn(row, day)];
  if (!row || !game || !solved) return undefined;
  const { sharedIn: before = [] } = game;
  if (before.includes(channelId) === isShared) return 'unchanged';
  const sharedIn = isShared ? [...before, channelId] : before.filter((other) => other !== channelId);
  const next = { ...row, revision: row.revision + 1, data: JSON.stringify({ ...game, sharedIn }) };
  return (await saveDaily(db, next)) ? solved : setShared(db, id, channelId, isShared);
}

function dataAfter(session: Session, step: Step): string {
  const { server } = daily.state.parse(session.state);
  return JSON.stringify(storedDaily.parse({ ...session, server, won: step.report }));
}

export const dailyStorage: FeatureStorage = {
  ownsKey: (key) => key.startsWith('daily.'),
  keyFor: (player, now) => dailyId(dayOf(now), player),

  // A daily that has been won is no running game, so it is not found.
  async load(db, key, game) {
    const { day, player } = partsOf(key);
    const row = await dailyOf(db, player);
    const saved = row?.day === day ? readDaily(row) : undefined;
    if (!row || !saved || saved.won) return undefined;
    const { server, state, ...rest } = saved;
    return {
      ...DAILY_PLACE,
      ...rest,
      state: { ...state, day, streak: streakOn(row, day), server },
      game,
      key,
      id: key,
      revision: row.revision,
      owner: player,
      names: {},
      options: '',
      wakeAt: endOfDay(day),
      heldSince: 0,
      savedAt: 0,
    };
  },

  async save(db, session, step, store) {
    const { day, player } = partsOf(session.key);
    const before = await dailyOf(db, player);
    // A first step replaces an earlier day's game, and is refused if the player has had this day's already.
    const maySave =
      session.revision === 1
        ? !(before && before.day >= day && readDaily(before)) && !(await isSpent(db, store, player, day))
        : before?.day === day && before.revision === session.revision - 1;
    if (!maySave) return false;

    const row = {
      ...(before ?? { player_id: player, streak: 0, best_streak: 0, last_won_day: 0 }),
      revision: (before?.revision ?? 0) + 1,
      day,
      data: dataAfter(session, step),
    };
    if (!step.report) return saveDaily(db, row);
    const streak = streakOn(row, day) + 1;
    return saveDaily(db, { ...row, streak, best_streak: Math.max(row.best_streak, streak), last_won_day: day });
  },

  isSaved: async (db, session, step) => (await dailyOf(db, session.owner))?.data === dataAfter(session, step),

  async explain(store, key, reason, now) {
    const { day, player } = partsOf(key);
    // The other answers send the player to /daily, which has no game for someone who has deleted today's.
    const today = reason === 'over' ? await todayFor(store, player, now) : undefined;
    if (today?.isSpent) return spentLines(today.day);
    // Today's daily is not called over once it is won, since /daily still shows it.
    return [day < dayOf(now) ? t('daily.over') : t('daily.stale')];
  },
};
