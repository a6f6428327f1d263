// A daily is played like any other game, but saved in its player's row of `dailies`, beside their streak.
import * as z from 'zod';
import type { Start } from '../../engine/origin.ts';
import type { Placement } from '../../engine/placement.ts';
import { position, type Session } from '../../engine/session.ts';
import type { Result, Step } from '../../games/game.ts';
import { liarState } from '../../games/guess/liar.ts';
import { parseStored } from '../../store/json.ts';
import { markerOf } from '../../store/queries/markers.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import { daily, dailyWin, dayOf, endOfDay, type Solved } from './game/daily.ts';
import { dailyOf, saveDaily, type DailyRow } from './queries.ts';

const PLACEMENT: Placement = 'ownPrivateCard';
/** It follows its player across servers and processes. */
const NOWHERE = { guildId: '', channelId: '' };

/** The game's id, and also its key. */
export const dailyId = (day: number, player: string): string => `daily.${day}.${player}`;
export const isDaily = (key: string): boolean => key.startsWith('daily.');

function partsOf(key: string): { day: number; player: string } {
  const [, day, player = ''] = key.split('.');
  return { day: Number(day), player };
}

export const isPast = (key: string, now: number): boolean => partsOf(key).day < dayOf(now);

/** Says that a player who has since had their data deleted has had this day's daily. */
export const dailyPseudonym = (store: Store, player: string, day: number): string =>
  store.pseudonym(`daily.${day}`, player);

export const streakOn = (row: DailyRow, day: number): number => (row.last_won_day >= day - 1 ? row.streak : 0);

const saved = position.extend({
  state: liarState,
  lastMove: z.string(),
  won: dailyWin.optional(),
  server: z.string(),
  /** Where its card was at its last move. */
  channelId: z.string(),
  /** The ids of the channels. */
  sharedIn: z.array(z.string()).optional(),
});

export const readDaily = (row: DailyRow): z.infer<typeof saved> | undefined => parseStored(saved, row.data);

function solvedOn(row: DailyRow | undefined, day: number): Solved | undefined {
  if (row?.day !== day) return undefined;
  const game = readDaily(row);
  return game?.won && { ...game.won, day, streak: row.streak, server: game.server };
}

/** Notes that the day's win is shared in a channel, or takes that back. Nothing if there is no such win. */
export async function setShared(
  db: Sql,
  key: string,
  channelId: string,
  isShared: boolean,
): Promise<Solved | 'unchanged' | undefined> {
  const { day, player } = partsOf(key);
  const row = await dailyOf(db, player);
  const [game, solved] = [row && readDaily(row), solvedOn(row, day)];
  if (!row || !game || !solved) return undefined;
  const { sharedIn: before = [] } = game;
  if (before.includes(channelId) === isShared) return 'unchanged';
  const sharedIn = isShared ? [...before, channelId] : before.filter((id) => id !== channelId);
  const isSaved = await saveDaily(db, {
    ...row,
    revision: row.revision + 1,
    data: JSON.stringify({ ...game, sharedIn }),
  });
  return isSaved ? solved : setShared(db, key, channelId, isShared);
}

export interface Today {
  day: number;
  streak: number;
  solved?: Solved;
  /** It was played, and then the player's data was deleted. */
  isSpent: boolean;
}

export const todayFor = (store: Store, player: string, now: number): Promise<Today> =>
  store.read(async (db) => {
    const row = await dailyOf(db, player);
    // A process whose clock is a little behind goes on with the game that another has started.
    const day = Math.max(dayOf(now), row?.day ?? 0);
    return {
      day,
      streak: row ? streakOn(row, day) : 0,
      solved: solvedOn(row, day),
      isSpent: (await markerOf(db, dailyPseudonym(store, player, day))) !== undefined,
    };
  });

/** Starts the day's game, or brings it back. */
export const dailyStart = (
  { day, streak }: Today,
  server: string,
  by: Pick<Start, 'owner' | 'interactionId' | 'reply' | 'language'>,
): Start => ({
  ...NOWHERE,
  ...by,
  game: daily,
  options: { day, streak, server },
  id: dailyId(day, by.owner),
  placement: PLACEMENT,
});

const winIn = ({ results }: Step<unknown>): Result | undefined => results?.find(({ outcome }) => outcome === 'won');

function dataAfter(session: Session, step: Step<unknown>): string {
  const win = winIn(step);
  const { server } = daily.state.parse(session.state);
  return JSON.stringify(saved.parse({ ...session, server, won: win && { ...win.detail, tries: win.score } }));
}

/** Nothing once it is won. */
export async function loadDaily(db: Sql, key: string): Promise<Session | undefined> {
  const { day, player } = partsOf(key);
  const row = await dailyOf(db, player);
  const game = row?.day === day ? readDaily(row) : undefined;
  if (!row || !game || game.won) return undefined;
  const { server, ...rest } = game;
  return {
    ...NOWHERE,
    ...rest,
    placement: PLACEMENT,
    state: { ...game.state, day, streak: streakOn(row, day), server },
    game: daily,
    key,
    id: key,
    revision: row.revision,
    owner: player,
    options: '',
    wakeAt: endOfDay(day),
    heldSince: 0,
    savedAt: 0,
  };
}

/** False if the row is no longer the one that the step came from, or the player has had this day's game. */
export async function claimDaily(db: Sql, session: Session, step: Step<unknown>, store: Store): Promise<boolean> {
  const { day, player } = partsOf(session.key);
  const before = await dailyOf(db, player);
  const isCurrent =
    session.revision === 1
      ? !(before && before.day >= day && readDaily(before)) && !(await markerOf(db, dailyPseudonym(store, player, day)))
      : before?.day === day && before.revision === session.revision - 1;
  if (!isCurrent) return false;

  const row = {
    ...(before ?? { player_id: player, streak: 0, best_streak: 0, last_won_day: 0 }),
    revision: (before?.revision ?? 0) + 1,
    day,
    data: dataAfter(session, step),
  };
  const streak = streakOn(row, day) + 1;
  return saveDaily(
    db,
    winIn(step) ? { ...row, streak, best_streak: Math.max(row.best_streak, streak), last_won_day: day } : row,
  );
}

export const isDailySaved = async (db: Sql, session: Session, step: Step<unknown>): Promise<boolean> =>
  (await dailyOf(db, session.owner))?.data === dataAfter(session, step);
