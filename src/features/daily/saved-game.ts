// The JSON that is saved for one daily, and the two changes to it that are not moves: a share, and a change of time
// zone.
import * as z from 'zod';
import { storedPosition } from '../../engine/session.ts';
import { liarState } from '../../games/guess/liar.ts';
import { parseStored } from '../../store/json.ts';
import type { Sql } from '../../store/tables.ts';
import type { Solved } from './game/cards.ts';
import { dailyWin } from './game/daily.ts';
import { dailyOf, notePlayedIn, saveDaily, type DailyRow } from './queries.ts';
import { mayCountFor } from './server-queries.ts';

/** The JSON in a row of `daily_games`. */
export const storedDaily = storedPosition.extend({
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
type StoredDaily = z.infer<typeof storedDaily>;

/** Undefined if the row is damaged. */
export const readDaily = (row?: DailyRow): StoredDaily | undefined => row && parseStored(storedDaily, row.data);

export function isUnfinished(row?: DailyRow): boolean {
  const game = readDaily(row);
  return game !== undefined && !game.won;
}

/** A win, with the server that it counts for. */
export type StoredWin = Solved & { server: string };

export function winIn(row?: DailyRow): StoredWin | undefined {
  const game = readDaily(row);
  if (!row || !game?.won) return undefined;
  return {
    ...game.won,
    day: row.day,
    streak: row.streak,
    forgivenDay: row.forgiven_day ?? undefined,
    server: game.server,
  };
}

const rewrite = (db: Sql, row: DailyRow, game: StoredDaily): Promise<boolean> =>
  saveDaily(db, { ...row, revision: row.revision + 1, data: JSON.stringify(game) });

/**
 * Notes that a win is shared in a channel, or takes that back. Returns the win, `unchanged` if that was noted already,
 * or undefined if there is no win.
 */
export async function setShared(
  db: Sql,
  { player, day, channelId }: { player: string; day: number; channelId: string },
  isShared: boolean,
): Promise<Solved | 'unchanged' | undefined> {
  const row = await dailyOf(db, player, day);
  const [game, solved] = [readDaily(row), winIn(row)];
  if (!row || !game || !solved) return undefined;
  const { sharedIn: before = [] } = game;
  if (before.includes(channelId) === isShared) return 'unchanged';
  const sharedIn = isShared ? [...before, channelId] : before.filter((other) => other !== channelId);
  // If another write has got there first, this starts again from the newer row.
  return (await rewrite(db, row, { ...game, sharedIn })) ? solved : setShared(db, { player, day, channelId }, isShared);
}

/**
 * Moves an unfinished daily to a zone in which its day ends later. It goes on counting for its own server, unless the
 * day is over there. Then it counts for `to.server`.
 */
export async function moveDaily(
  db: Sql,
  row: DailyRow,
  to: { zone: string; server: string },
  now: number,
): Promise<void> {
  const game = readDaily(row);
  if (!game) return;
  const server = (await mayCountFor(db, game.server, row.day, now)) ? game.server : to.server;
  if (await rewrite(db, { ...row, zone: to.zone }, { ...game, server })) await notePlayedIn(db, row.player_id, to.zone);
}
