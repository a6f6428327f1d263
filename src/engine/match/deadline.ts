// What happens when a game's deadline has passed. A player must never lose by the bot's fault, so a deadline that would
// end a game or give a result waits until it is certain that no move is missing.
import type { Input, Presences } from '../../games/game.ts';
import { dryRun } from '../advance.ts';
import { policyOf } from '../policy.ts';
import type { Session } from '../session.ts';
import { hasGivenUpFinalRead, hasWaitedTooLongForAccess } from './backfill-state.ts';
import { hasFailed } from './failures.ts';
import { backfills, nextDue, setTimer, updateStatus, type Match } from './match.ts';
import { applyPending, hasReadUpTo } from './pending.ts';
import { UNREACHABLE } from './status.ts';
import { apply } from './step.ts';
import { runTask } from './task.ts';

/** These take about a minute. If Discord has not said by then whether a player is present, they are taken to be. */
const MAX_TRIES_AT_PRESENCE = 30;

const WAKE: Input = { kind: 'wake' };

/** On an overloaded bot a deadline waits for its turn, so a round starts late and costs nothing until then. */
export function onDue(match: Match): void {
  const { runtime } = match;
  runtime.work.addDeadline(() => {
    if (runtime.isClosing || nextDue(match) === undefined) return;
    // This is read before the task is queued, so that every move received until then is in the queue ahead of it.
    const receivedUntil = match.session ? runtime.connection.receivedUntil(match.session) : 0;
    void runTask(match, () => wake(match, receivedUntil));
  });
}

/** Gives the players their whole time again, after a while in which their moves may not have arrived. */
export function extendDeadline(match: Match, lostMs?: number): void {
  match.overdue = undefined;
  updateStatus(match, { kind: 'interrupted', lostMs });
  setTimer(match);
}

/** If this leaves the match overdue, its timer calls it again after a pause. */
async function wake(match: Match, receivedUntil: number): Promise<void> {
  const { session, status, runtime } = match;
  const { connection, clock } = runtime;
  const due = nextDue(match) ?? Infinity;
  if (!session || runtime.isClosing || due > clock.now()) return;
  // Silence is not held against players who cannot reach the bot.
  if (!connection.isConnected(session)) return void updateStatus(match, { kind: 'interrupted' });

  if (status.pending) {
    const isHopeless = !(await applyPending(match)) && hasWaitedTooLongForAccess(match.backfill, clock.now());
    if (isHopeless && 'over' in (dryRun(match.session, WAKE, clock.now()) ?? {})) await apply(match, UNREACHABLE);
    return;
  }

  const isGivenUp = status.question === 'noRoute' && policyOf(session.game).deadline === 'pausable';
  const input = isGivenUp ? UNREACHABLE : await inputAtDeadline(match, session, due, receivedUntil);
  // If the deadline cannot be saved, the players' answers could not have been saved either.
  if (input && hasFailed(await apply(match, input))) updateStatus(match, { kind: 'interrupted' });
}

/** The input that the deadline brings, or undefined if it is too early to say. */
async function inputAtDeadline(
  match: Match,
  session: Session,
  due: number,
  receivedUntil: number,
): Promise<Input | undefined> {
  const { connection, clock } = match.runtime;
  const step = dryRun(session, WAKE, clock.now());
  if (!step || 'rejected' in step || !('over' in step || step.results?.length)) return WAKE;

  // The connection may have died unnoticed, so it has to show a sign of life from after the deadline.
  if (receivedUntil < due && !session.game.hooks?.isSettling?.(session.state)) {
    connection.ping(session);
    return undefined;
  }
  if (backfills(match)) {
    if (!(await hasReadUpTo(match, due)) && !hasGivenUpFinalRead(match.backfill)) return undefined;
    match.backfill.cursor = undefined;
    // A move that was found may have changed the deadline, and a new gap may have opened meanwhile.
    if (match.session?.id !== session.id || nextDue(match) !== due) return undefined;
  }
  if (match.status.isExcused && step.results?.some(({ outcome }) => outcome === 'quit'))
    return { kind: 'stop', why: 'outage' };

  const presences = await checkPresences(match);
  if (!presences) updateStatus(match, { kind: 'interrupted' });
  return presences && { kind: 'wake', presences };
}

/** Asks Discord about the players whose presence the deadline depends on. Undefined if that has to be tried again. */
async function checkPresences({ session, runtime, overdue }: Match): Promise<Presences | undefined> {
  const known: Presences = {};
  const next = (): string | undefined =>
    session?.game.hooks?.playerToCheck?.(session.state, known, runtime.clock.now());
  for (let player = next(); session && player !== undefined; player = next()) {
    known[player] = await runtime.reader.presenceOf(session, player);
    if (known[player] === undefined) return (overdue?.tries ?? 0) < MAX_TRIES_AT_PRESENCE ? undefined : known;
  }
  return known;
}
