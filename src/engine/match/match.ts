// A match is the in-memory owner of one key: the game that is running under it, that game's task queue, and its timer.
// The other files of this folder each do one job with a match. `step.ts` is the one to read first.
import type { Clock, Timer } from '../../platform/clock.ts';
import type { Monitor } from '../../platform/monitor.ts';
import { pauseMs } from '../../platform/retry.ts';
import type { WorkQueue } from '../../platform/work-queue.ts';
import type { AddressNeeds } from '../cards/address.ts';
import type { LastPlayed } from '../last-played.ts';
import type { Start } from '../origin.ts';
import type { Change, Persistence } from '../persistence/persistence.ts';
import { policyOf } from '../policy.ts';
import type { ChannelReader, Connection } from '../ports/channel.ts';
import type { CardSender, OnDelivery } from '../ports/outbox.ts';
import type { HookNeeds, Session } from '../session.ts';
import type { BackfillState } from './backfill-state.ts';
import { createQueue, holdMoves, type TaskQueue } from './queue.ts';
import { dueAt, INITIAL_STATUS, isAboutToEnd, nextStatus, resuming } from './status.ts';
import type { Pending, Status, StatusEvent } from './status.ts';

/** Discord's clock and this machine's drift apart, so a long wait is made of shorter ones. */
const MAX_TIMER_MS = 10 * 60_000;

/** What the engine is given from outside. */
export interface EngineNeeds extends HookNeeds, Pick<AddressNeeds, 'hasMessageContent' | 'installLinkFor'> {
  outbox: CardSender;
  reader: ChannelReader;
  connection: Connection;
  work: Pick<WorkQueue, 'addDeadline'>;
  /** Whether a new game has to be turned away, since the running ones are already waiting for their turn. */
  isOverloaded: () => boolean;
  /** Its time of day is Discord's, which every deadline goes by. */
  clock: Clock;
  monitor: Monitor;
}

/** What all matches share. */
export interface Runtime extends EngineNeeds {
  persistence: Persistence;
  lastPlayed: LastPlayed;
  /** The process is about to exit, so no new input is taken. */
  isClosing: boolean;
  onDelivery: OnDelivery;
  /** A match's timer has found it due. */
  onDue(match: Match): void;
  /** A match has no game and no task left, and can be dropped. */
  onIdle(match: Match): void;
}

/** A change, and what has to happen once it is saved. */
export interface Commit extends Change, Pick<Start, 'acknowledge'> {
  /** The player whose last played game this becomes. */
  playedBy?: string;
}

export interface Match {
  readonly runtime: Runtime;
  readonly key: string;
  /** The game is loaded for each task and dropped after it. See `FeatureStorage`. */
  readonly isOnDemand: boolean;
  readonly queue: TaskQueue;
  /** The game as it was last saved. Only `setSession` changes it, and only within a task. */
  session?: Session;
  /** Delivery events update this at once, outside the task queue. */
  status: Status;
  timer?: Timer;
  /** Set while a deadline has passed and could not be applied: how often that was tried, and when it is tried next. */
  overdue?: { tries: number; retryAt: number };
  backfill: BackfillState;
  /** A commit that may or may not have worked. No task runs until that is known. */
  unconfirmed?: Commit;
  /** Another process has saved this game too, as the old one and the new one do during a deploy. */
  isContested: boolean;
}

export const createMatch = (runtime: Runtime, key: string): Match => ({
  runtime,
  key,
  isOnDemand: runtime.persistence.onDemandGameAt(key) !== undefined,
  queue: createQueue(),
  status: INITIAL_STATUS,
  backfill: { gapEndedAt: 0, postponed: [] },
  isContested: false,
});

export const backfills = ({ session }: Match): boolean => session !== undefined && policyOf(session.game).backfills;

/** Puts a game into the match. If it is another game than before, what was known of the last one is dropped. */
export function setSession(match: Match, session: Session | undefined): void {
  const before = match.session;
  match.session = session;
  if (session?.id === before?.id) return;
  if (!match.isOnDemand) match.runtime.monitor.openGames.inc(Number(!!session) - Number(!!before));
  match.status = INITIAL_STATUS;
  match.backfill = { gapEndedAt: match.backfill.gapEndedAt, postponed: [] };
  holdMoves(match.queue, false);
}

/** Moves the match's status on, and its timer with it. Returns the input that the game is owed because of that, if any. */
export function updateStatus(match: Match, event: StatusEvent): Pending | undefined {
  const { session, status: before } = match;
  if (!session) return undefined;
  const { status, input } = nextStatus(before, event, session, match.runtime.clock.now());
  match.status = status;
  if (dueAt(status, session) !== dueAt(before, session)) setTimer(match);
  return input;
}

export function setPending(match: Match, pending: Pending | undefined): void {
  match.status = { ...match.status, pending };
}

/** Notes that moves may have been missed until now. The game is then owed a `resume`, after a backfill if it has those. */
export function noteGap(match: Match): void {
  match.backfill.gapEndedAt = match.runtime.clock.now();
  if (!isAboutToEnd(match.status)) setPending(match, resuming('restart'));
}

/** When the match next needs attention if no player moves. */
export const nextDue = ({ unconfirmed, session, status }: Match): number | undefined =>
  unconfirmed ? 0 : session && dueAt(status, session);

export function setTimer(match: Match): void {
  const { clock, isClosing } = match.runtime;
  match.timer?.cancel();
  const [due, now] = [nextDue(match), clock.now()];
  if (due === undefined || due > now) match.overdue = undefined;
  if (due === undefined || isClosing) return;
  // A deadline that could not be applied is tried again after a pause, which moves must not put off.
  const delayMs = Math.max(match.overdue?.retryAt ?? due, now) - now;
  match.timer = clock.after(Math.min(delayMs, MAX_TIMER_MS), () => onTimer(match));
}

function onTimer(match: Match): void {
  const now = match.runtime.clock.now();
  if ((nextDue(match) ?? Infinity) > now) return setTimer(match);
  const tries = match.overdue?.tries ?? 0;
  match.overdue = { tries: tries + 1, retryAt: now + pauseMs('urgent', tries) };
  match.runtime.onDue(match);
}
