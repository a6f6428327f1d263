// Writes a step's results to the players' totals and to the leaderboards.
import { playersIn, type Result, type Step } from '../../games/game.ts';
import { weekOf } from '../../platform/calendar.ts';
import { isRemovedFromBoards, reidentifyRemoval } from '../../store/queries/board-removals.ts';
import { saveName } from '../../store/queries/names.ts';
import { countEntry, recordResult } from '../../store/queries/results.ts';
import { serverDayOf } from '../../store/queries/settings.ts';
import { addToStandings, MAX_WINS_A_DAY, WINS_BOARD } from '../../store/queries/standings.ts';
import { countWin } from '../../store/queries/win-counts.ts';
import type { Sql } from '../../store/tables.ts';
import type { HookNeeds, Session } from '../session.ts';

/**
 * Call this before a player goes onto any of a server's lists. It stores their name, or else `lastKnownName`. If a
 * moderator removed them before they deleted their data, it also makes that removal apply again.
 */
export async function enrol(
  db: Sql,
  { store, names }: HookNeeds,
  member: { guild_id: string; player_id: string },
  lastKnownName?: string,
): Promise<void> {
  const { guild_id, player_id } = member;
  if (guild_id === '') return;
  await reidentifyRemoval(db, store, { guild_id, player_id });
  const name = names.cachedIn(guild_id)(player_id) ?? lastKnownName;
  if (name !== undefined) await saveName(db, { player_id, guild_id, name });
}

/** The server that a game counts for. It is empty where the bot is no member. */
export const serverOf = ({ guildId, isUserInstall }: Pick<Session, 'guildId' | 'isUserInstall'>): string =>
  isUserInstall ? '' : guildId;

async function creditResult(
  db: Sql,
  needs: HookNeeds,
  session: Session,
  gameId: string,
  result: Result,
): Promise<void> {
  const { game, savedAt } = session;
  const member = { guild_id: serverOf(session), player_id: result.player ?? session.owner };
  await enrol(db, needs, member, session.names[member.player_id]);
  const row = {
    ...member,
    game_id: result.id ?? gameId,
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

async function hasRemovedPlayer(db: Sql, { guildId: guild_id, state }: Session): Promise<boolean> {
  for (const player_id of playersIn(state)) if (await isRemovedFromBoards(db, { guild_id, player_id })) return true;
  return false;
}

/** Adds to the wins board. The limit for each day bounds what anyone can gain by beating accounts of their own. */
async function creditWins(db: Sql, session: Session, results: Result[]): Promise<void> {
  const [guild_id, since] = [serverOf(session), session.savedAt];
  const wins = results.filter(({ countsAsWin }) => countsAsWin);
  if (wins.length === 0 || guild_id === '' || session.seeded) return;
  if (session.game.audience === 'pair' && (await hasRemovedPlayer(db, session))) return;
  const day = await serverDayOf(db, guild_id, since);
  for (const { player: player_id = session.owner } of wins) {
    if ((await countWin(db, { player_id, guild_id, day })) <= MAX_WINS_A_DAY)
      await addToStandings(
        db,
        { guild_id, player_id, board: WINS_BOARD, points: 1, since, week: weekOf(day) },
        'total',
      );
  }
}

/** Call this in the transaction that saves the step. `session` is the game after the step. */
export async function credit(db: Sql, needs: HookNeeds, session: Session, step: Step): Promise<void> {
  const { results = [], entered } = step;
  // A game with several rounds has results before it is over, and each round's need an id of their own.
  const gameId = 'over' in step ? session.id : `${session.id}.${session.revision}`;
  for (const result of results) await creditResult(db, needs, session, gameId, result);
  await creditWins(db, session, results);
  if (entered === undefined) return;
  // The name is stored now, since the player may win days later without being seen again.
  const member = { guild_id: serverOf(session), player_id: entered };
  await enrol(db, needs, member);
  await countEntry(db, member, session.game.kind);
}
