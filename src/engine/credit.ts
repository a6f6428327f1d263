// What a step adds to a server's records: results, boards, the daily's players, and an event's winners.
import { daily, dayOf, pointsFor } from '../features/daily/game/daily.ts';
import { playersIn, type Result, type Round, type Step } from '../games/game.ts';
import { isBanned, unhashBan } from '../store/queries/board-removals.ts';
import { addRound, addToTally } from '../features/event/queries.ts';
import { saveName } from '../store/queries/names.ts';
import { countEntry, recordResult } from '../store/queries/results.ts';
import { extendStreak, saveServerDaily, type ServerDaily } from '../features/daily/server-queries.ts';
import { addToStandings, DAILY_BOARD, MAX_WINS_A_DAY, WINS_BOARD } from '../store/queries/standings.ts';
import type { Store } from '../store/store.ts';
import type { Sql } from '../store/tables.ts';
import { countWin } from '../store/queries/win-counts.ts';
import type { Names } from './names.ts';
import type { Session } from './session.ts';

export interface Keepers {
  store: Store;
  names: Pick<Names, 'heldIn'>;
}

/** Readies a server's lists for a player who is about to go onto them. */
async function enrol(
  db: Sql,
  { store, names }: Keepers,
  guild_id: string,
  player_id: string,
  lastKnown?: string,
): Promise<void> {
  await unhashBan(db, store, { guild_id, player_id });
  const name = names.heldIn(guild_id)(player_id) ?? lastKnown;
  if (name !== undefined) await saveName(db, { player_id, guild_id, name });
}

/** Counts a daily for a server, however often it is called. */
export async function creditDaily(db: Sql, keepers: Keepers, played: ServerDaily): Promise<void> {
  const { guild_id, player_id, day, tries, solved, played_at: since } = played;
  if (!(await saveServerDaily(db, played))) return;
  await enrol(db, keepers, guild_id, player_id);
  if (!solved) return;
  if (!(await isBanned(db, { guild_id, player_id }))) await extendStreak(db, guild_id, day);
  await addToStandings(db, { guild_id, player_id, board: DAILY_BOARD, points: pointsFor(tries), since }, 'total');
}

async function creditStartedDaily(db: Sql, keepers: Keepers, session: Session, step: Step<unknown>): Promise<void> {
  const { day, server, tries: misses } = daily.state.parse(session.state);
  const win = step.results?.find(({ outcome }) => outcome === 'won');
  const tries = win?.score ?? misses;
  if (server === '') return;
  // Someone who only looks has not played it. They may go on to play it elsewhere, where their name here is not seen.
  if (tries === 0) return enrol(db, keepers, server, session.owner);
  const played = { day, guild_id: server, player_id: session.owner, tries, solved: Number(win !== undefined) };
  await creditDaily(db, keepers, { ...played, played_at: session.savedAt });
}

/** The server that a game counts for. It is empty where the bot is no member. */
const serverOf = ({ guildId, isUserInstall }: Session): string => (isUserInstall ? '' : guildId);

async function hasRemovedPlayer(db: Sql, { guildId: guild_id, state }: Session): Promise<boolean> {
  for (const player_id of playersIn(state)) if (await isBanned(db, { guild_id, player_id })) return true;
  return false;
}

/** The limit for a day bounds what anyone can gain by beating accounts of their own. */
async function creditWins(db: Sql, session: Session, results: Result[]): Promise<void> {
  const [guild_id, since] = [serverOf(session), session.savedAt];
  const wins = results.filter(({ countsAsWin }) => countsAsWin);
  if (wins.length === 0 || guild_id === '' || session.seeded) return;
  if (session.game.audience === 'pair' && (await hasRemovedPlayer(db, session))) return;
  for (const { player: player_id = session.owner } of wins) {
    if ((await countWin(db, { player_id, guild_id, day: dayOf(since) })) <= MAX_WINS_A_DAY)
      await addToStandings(db, { guild_id, player_id, board: WINS_BOARD, points: 1, since }, 'total');
  }
}

/** The name is stored now, since the player may win days later without being seen again. */
async function creditEntry(db: Sql, keepers: Keepers, session: Session, player_id: string): Promise<void> {
  const guild_id = serverOf(session);
  if (guild_id !== '') await enrol(db, keepers, guild_id, player_id);
  await countEntry(db, { player_id, guild_id }, session.game.kind);
}

async function creditResult(
  db: Sql,
  keepers: Keepers,
  session: Session,
  gameId: string,
  result: Result,
): Promise<void> {
  const { game, savedAt } = session;
  const [guild_id, player_id] = [serverOf(session), result.player ?? session.owner];
  if (guild_id !== '') await enrol(db, keepers, guild_id, player_id, session.names?.[player_id]);
  const row = {
    game_id: result.id ?? gameId,
    player_id,
    guild_id,
    kind: game.kind,
    outcome: result.outcome,
    score: result.score,
    percent: result.percent ?? null,
    points: game.board ? (result.points ?? null) : null,
    ended_at: savedAt,
    detail: result.detail ? JSON.stringify(result.detail) : null,
  };
  const { measures, wasEntered } = result;
  await recordResult(db, row, { measures, wasEntered, worst: game.board?.worst, average: game.board?.average });
}

async function putOnRecord(db: Sql, keepers: Keepers, session: Session, round: Round): Promise<void> {
  const { outcome, winner, prize, number, isChosen } = round;
  const { guildId, owner: host } = session;
  if (host !== '') await enrol(db, keepers, guildId, host, session.names?.[host]);
  await addRound(db, {
    channel_id: session.channelId,
    ended_at: session.savedAt,
    session_id: session.id,
    guild_id: guildId,
    round: number ?? null,
    outcome,
    player_id: winner ?? null,
    prize: prize === undefined ? null : JSON.stringify(prize),
    host_id: host === '' ? null : host,
    is_chosen: isChosen === undefined ? null : Number(isChosen),
  });
}

/** Call in the transaction that saves the step, which led to `session`. */
export async function credit(db: Sql, keepers: Keepers, session: Session, step: Step<unknown>): Promise<void> {
  // An event that repeats has results before it is over.
  const gameId = 'over' in step ? session.id : `${session.id}.${session.revision}`;
  for (const result of step.results ?? []) await creditResult(db, keepers, session, gameId, result);
  await creditWins(db, session, step.results ?? []);
  if (session.game === daily) await creditStartedDaily(db, keepers, session, step);
  if (step.entered !== undefined) await creditEntry(db, keepers, session, step.entered);
  if (!step.round) return;
  await putOnRecord(db, keepers, session, step.round);
  if (step.round.winner !== undefined && !('over' in step)) await addToTally(db, session.id, step.round.winner);
}
