// Exports or deletes all of one player's data.
import { dryRun } from '../../engine/advance.ts';
import { fromRecord, toRecord } from '../../engine/persistence/delivery-log.ts';
import { visibilityOf } from '../../engine/placement.ts';
import { fromRow, toRow, type HookNeeds, type Session } from '../../engine/session.ts';
import { playersIn } from '../../games/game.ts';
import { removalsOf, removalPseudonym } from '../../store/queries/board-removals.ts';
import { rewriteDelivery } from '../../store/queries/deliveries.ts';
import { markerOf } from '../../store/queries/markers.ts';
import { deleteSession, updateSession, type SessionRow } from '../../store/queries/sessions.ts';
import type { Store } from '../../store/store.ts';
import type { Sql } from '../../store/tables.ts';
import { localize, textOf } from '../../view/localize.ts';
import { playersOn, withoutPlayer } from '../../view/players.ts';
import { t } from '../../view/text.ts';
import { takeRolesFrom } from '../champion/grants.ts';
import type { DailyRow } from '../daily/queries.ts';
import { daysAround } from '../daily/storage.ts';
import { readDaily } from '../daily/saved-game.ts';
import { dailyPseudonym, markAsSpent } from '../daily/today.ts';
import { ratingIn } from '../duel/rating/queries.ts';
import type { RoundRow } from '../event/queries.ts';
import { GAMES } from '../games.ts';
import { pickPseudonyms } from '../psychic/picks.ts';
import {
  deletePlayer,
  deliveriesNaming,
  editsNaming,
  endingsNaming,
  entriesOfPlayer,
  roundsHostedBy,
  rowsOfPlayer,
  schedulesHostedBy,
  sessionsNaming,
} from './queries.ts';

const SHARED_KINDS = GAMES.filter(({ audience }) => audience !== 'solo').map(({ kind }) => kind);

interface State extends Record<string, unknown> {
  secret?: unknown;
  players?: Record<string, unknown>;
}

const without = <Value>(object: Record<string, Value>, ...keys: string[]): Record<string, Value> =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

/** The running games that a player is in. The query finds their id anywhere, so those where only a seed or a prize has it are left out. */
async function gamesOf(db: Sql, player: string, alsoInSecret = false): Promise<SessionRow[]> {
  return (await sessionsNaming(db, player)).filter((row) => {
    const session = fromRow(row, GAMES);
    if (!session || session.owner === player || playersIn(session.state).includes(player)) return true;
    return alsoInSecret && session.game.hooks?.forgetPlayer?.(session.state, player) !== undefined;
  });
}

function openGameOf(row: SessionRow, player: string): object {
  const session = fromRow(row, GAMES);
  const known = { game_id: row.id, kind: row.kind, guild_id: row.guild_id };
  if (!session) return { ...known, unreadable: true };
  const state = session.state as State;
  const isStarter = session.owner === player;
  return {
    ...known,
    channel_id: session.channelId,
    started_by_you: isStarter,
    your_name: session.names[player],
    private: visibilityOf(session.placement) === 'ephemeral',
    seeded: session.seeded,
    language: session.language,
    saved_at: session.savedAt,
    state: { ...without(state, 'secret', 'players'), you: state.players?.[player] },
  };
}

function dailyWithoutSecrets(row: DailyRow): object {
  const game = readDaily(row);
  return {
    ...without(row, 'data'),
    won: game?.won,
    language: game?.language,
    started_in: game?.server,
    last_played_in: game?.channelId,
    shared_in: game?.sharedIn,
    state: game && without(game.state, 'secret'),
  };
}

/** A round of an event, without the ids of its winner and its host. One of them is someone else's. */
const roundWithoutPeople = (round: RoundRow): object => ({
  ...without(round, 'player_id', 'host_id'),
  prize: JSON.parse(round.prize ?? 'null') as unknown,
});

/** Everything stored about a player, less what would give an open game away. */
export function exportPlayer(store: Store, player: string, now: number, language: string): Promise<object> {
  return store.read(async (db) => {
    const { results, totals, standings, bans, ...rows } = await rowsOfPlayer(db, player);
    const markers = [];
    const ofDailies = daysAround(now).map((day) => dailyPseudonym(store, player, day));
    for (const pseudonym of [...ofDailies, ...pickPseudonyms(store, player, now)])
      markers.push(await markerOf(db, pseudonym));
    return {
      player_id: player,
      exported_at: new Date(now).toISOString(),
      about: textOf(t('privacy.aboutFile'), language),
      names: rows.player_names,
      results: results.map((result) => ({ ...result, detail: JSON.parse(result.detail ?? 'null') as unknown })),
      totals,
      standings,
      duel_rating: rows.ratings.map((row) => ({ ...ratingIn(row), games: row.games })),
      removed_from_leaderboards: [...bans, ...(await removalsOf(db, removalPseudonym(store, player)))],
      dailies: rows.daily_games.map(dailyWithoutSecrets),
      daily_streak: rows.daily_players,
      champion_roles: rows.role_grants,
      dailies_counted_for_servers: rows.server_dailies,
      event_wins: rows.event_rounds.map(roundWithoutPeople),
      events_hosted: (await roundsHostedBy(db, player)).map(roundWithoutPeople),
      events_scheduled: (await schedulesHostedBy(db, player)).map((row) => ({
        ...row,
        data: JSON.parse(row.data) as unknown,
      })),
      event_tallies: rows.event_tallies,
      wins_counted_today: rows.win_counts,
      open_games: (await gamesOf(db, player)).map((row) => openGameOf(row, player)),
      endings_not_yet_shown: await endingsNaming(db, player),
      cards_with_unconfirmed_edits: await editsNaming(db, player),
      guess_counters: await entriesOfPlayer(db, SHARED_KINDS, (sessionId) => store.pseudonym(sessionId, player)),
      markers: markers.filter((marker) => marker !== undefined),
    };
  });
}

/** Takes a player out of a running game. A crowd's game goes on without a trace of them, and any other is deleted. */
function leave(db: Sql, row: SessionRow, player: string): Promise<boolean> {
  const session = fromRow(row, GAMES);
  if (session?.game.audience !== 'crowd') return deleteSession(db, row);
  const state = (session.game.hooks?.forgetPlayer?.(session.state, player) ?? session.state) as State;
  const rest = state.players ? { ...state, players: without(state.players, player) } : state;
  const owner = session.owner === player ? '' : session.owner;
  const names = without(session.names, player);
  return updateSession(db, toRow({ ...session, owner, names, state: rest, revision: row.revision + 1 }));
}

/** Takes a player off the unsent cards that name others too, such as a recap, since those are still owed to the others. */
async function leaveUnsentCards(db: Sql, player: string): Promise<void> {
  for (const row of await deliveriesNaming(db, player)) {
    const unsent = fromRecord(row);
    if (!unsent || playersOn(unsent.card).every((one) => one === player)) continue;
    const rest = {
      ...unsent,
      id: row.id,
      card: localize(withoutPlayer(unsent.card, player)),
      by: unsent.by === player ? '' : unsent.by,
    };
    await rewriteDelivery(db, toRecord(rest, row.guild_id, unsent.writer));
  }
}

const endedAmong = (rows: SessionRow[]): Session[] =>
  rows.flatMap((row) => fromRow(row, GAMES) ?? []).filter(({ game }) => game.audience !== 'crowd');

interface Forgotten {
  /** The keys of the games that were changed or deleted. */
  keys: string[];
  ended: Session[];
}

/**
 * Deletes a player's data. Some rows stay under pseudonyms, so that a deletion resets no limit. They are the markers
 * for today's daily, picks and rated duels, the pause after a challenge, the guess counters of open events, and a
 * moderator's removal.
 */
export async function forgetPlayer(needs: HookNeeds, player: string, now: number): Promise<Forgotten> {
  const { store } = needs;
  const games = await store.write(async (db) => {
    await markAsSpent(db, store, player, now);
    await takeRolesFrom(db, player, now);

    const changed: SessionRow[] = [];
    // A move can land between the read and the write. Then the game still names the player, and is found again.
    for (let rows = await gamesOf(db, player, true); rows.length > 0; rows = await gamesOf(db, player, true)) {
      for (const row of rows) if (await leave(db, row, player)) changed.push(row);
    }
    // A game that the deletion ends leaves its feature the same records as if its player had stopped it.
    for (const session of endedAmong(changed)) {
      const stopped = dryRun(session, { kind: 'stop', why: 'player' }, now);
      if (stopped && 'over' in stopped) await session.game.hooks?.onSave?.(db, stopped, session, needs);
    }
    await leaveUnsentCards(db, player);
    // This comes last, so that it also takes the result of a game that ended meanwhile.
    await deletePlayer(db, store, player);
    return changed;
  });
  await store.scrub();
  return { keys: games.map(({ key }) => key), ended: endedAmong(games) };
}
