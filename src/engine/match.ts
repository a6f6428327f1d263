// The one owner of a running game. Whatever happens to it is a task in its queue, and every input takes the same path:
// check, advance, save, show. The exported functions queue their own work, and the others run inside a task. Only
// `progress` also changes between tasks, since news cannot wait its turn.
import { endingLine } from '../games/endings.ts';
import type { Input, Move, Over, Presences, Question, Step } from '../games/game.ts';
import { begin, type Position } from '../games/play.ts';
import type { Monitor } from '../platform/monitor.ts';
import { pauseMs } from '../platform/retry.ts';
import { serviceOf } from '../platform/service-error.ts';
import type { Store } from '../store/store.ts';
import { t, type Text } from '../view/text.ts';
import {
  BEYOND_GAP_MS,
  isBarredForGood,
  isLastLookHopeless,
  LAST_LOOK_MS,
  readUpTo,
  setBack,
  unreadSince,
  type Reading,
} from './backfill.ts';
import { NO_QUESTION, packOptions, type QuestionRef } from './buttons.ts';
import { advanceSession, dryRun, isTalk } from './dry-run.ts';
import { isOutOfDate, isSuperseded, isTyped } from './edit-target.ts';
import { whichGameCard, type LastPlayed } from './last-played.ts';
import type { Names } from './names.ts';
import type { Origin, Screen, Start } from './origin.ts';
import { address } from './outgoing.ts';
import { withPast } from './past.ts';
import { hasChannelRoute } from './placement.ts';
import { policyOf } from './policy.ts';
import type { HistoryFailure } from './ports/channel.ts';
import type { OnDelivery } from './ports/outbox.ts';
import type { Reply } from './ports/reply.ts';
import {
  AT_REST,
  DISOWNED,
  dueAt,
  hear,
  isUnseen,
  resuming,
  UNREACHABLE,
  type News,
  type Progress,
} from './question.ts';
import { createQueue, enqueue, hasRoom, hold, isEmpty, MAX_WAITING, type Queue, type Turn } from './queue.ts';
import { isRejection, rejectionOf, type Outcome } from './rejections.ts';
import { isReadOnDemand, loadSession, save, saveAgain, withHistory, type Change } from './save.ts';
import { firstSession, nextSession, type Played, type Session } from './session.ts';

/** Discord's clock and this machine's drift apart, so a long wait is made of shorter ones. */
const LONGEST_TIMER_MS = 10 * 60_000;
const MAX_CONFLICTS = 3;
/** About a minute. If Discord has not said by then whether a player is present, they are taken to be. */
const MAX_TRIES_AT_PRESENCE = 30;

const WAKE: Input = { kind: 'wake' };
const UNHEARD: Input = { kind: 'stop', why: 'unheard' };
const BROKEN: Input = { kind: 'stop', why: 'broken' };
const BROKEN_ENDING: Over = { over: true, cards: [{ lines: [endingLine('broken')] }] };
/** The end of a game that has nobody left to tell. */
const SILENT_ENDING: Over = { over: true, cards: [] };
const OPTIONS_KEPT = t('start.optionsKept');
/** The outcomes of a move that the game has not judged, for a reason that will pass. */
const UNPLAYED: Outcome[] = ['notSaved', 'broken', 'catchingUp', 'noHistoryAccess'];

/** What all matches share. */
export interface Runtime {
  store: Store;
  names: Names;
  screen: Screen;
  monitor: Monitor;
  hasMessageContent: boolean;
  /** For adding the bot to one's own apps. */
  installLink?: string;
  /** Discord's time, which every deadline goes by. */
  now(): number;
  /** Tells this process's records from another's. */
  writer: string;
  onDelivery: OnDelivery;
  lastPlayed: LastPlayed;
  mayMeanAnother(channelId: string, player: string, target: Session): Promise<boolean>;
  privateGameOf(channelId: string, player: string): Session | undefined;
  /** For good: the process is about to exit. */
  isClosing(): boolean;
  /** The match has no game and nothing left to do. */
  forget(key: string): void;
}

interface Running {
  runtime: Runtime;
  key: string;
  queue: Queue;
  session: Session | undefined;
  progress: Progress;
  timer: NodeJS.Timeout | undefined;
  /** While something is overdue: how often the timer has tried it, and when it tries next. */
  overdue: { tries: number; retryAt: number } | undefined;
  /** Set while the history is being read. */
  reading: Reading | undefined;
  /** When the last gap ended. The history is read up to this time, and the gateway brings whatever is newer. */
  gapEndedAt: number;
  /** Typed moves that could not be played when they came. They are played after the history, in their order. */
  postponed: Move[];
  /** A change whose commit may or may not have worked. Nothing else happens until that is settled. */
  doubt: Change | undefined;
  /** Another process has saved this game too, as the old and the new one do during a deploy. */
  isContested: boolean;
}

/** A place for one game at a time, with the game that is in it. Only this file writes to it. */
export type Match = Readonly<Running>;

export type Started = Outcome | { busy: Session };

export const isBusy = (started: Started): started is { busy: Session } =>
  typeof started === 'object' && 'busy' in started;

/** After a `conflict` the match holds what the other process saved. A game has `ignored` what it gives no reason for. */
type Applied = Outcome | 'conflict' | 'ignored';

export const createMatch = (runtime: Runtime, key: string): Match => ({
  runtime,
  key,
  queue: createQueue(),
  session: undefined,
  progress: AT_REST,
  timer: undefined,
  overdue: undefined,
  reading: undefined,
  gapEndedAt: 0,
  postponed: [],
  doubt: undefined,
  isContested: false,
});

// ---- A move: check, advance, save, show ----

/** The caller words the outcome. Talk, which is no move at all, comes back as `stale`. */
export async function move(match: Running, heard: Move, origin: Origin): Promise<Outcome> {
  const { runtime, queue } = match;
  const { reply, ref } = origin;
  const conclude = (outcome: Outcome): Outcome =>
    typeof outcome === 'string' && isRejection(outcome) && isTalk(match.session, heard, runtime.now())
      ? 'stale'
      : outcome;

  // Other people's talk never enters the queue.
  const rejection = !reply && match.session && rejectionOf(match.session, heard.player);
  if (rejection) return rejection;
  // A game that reads its channel's history will find a typed move again, so it must never say that one did not count.
  const isInHistory = !reply && catchesUp(match);
  if (isInHistory && isTalk(match.session, heard, runtime.now())) return 'stale';
  if (runtime.isClosing()) return isInHistory ? 'postponed' : conclude('closing');
  if (!hasRoom(queue, heard.player)) {
    if (!isInHistory) return conclude('flooded');
    // Older moves are still in the queue, so this one is left to the history, which is then read once more.
    noteGap(match);
    return 'postponed';
  }

  const task = async (): Promise<Outcome> => {
    if (reply && hasLostSight(match, heard.player, reply, ref)) return showAgain(match, { reply, ref });
    // An event that has not caught up must not let a newer guess win.
    if (!(await applyPending(match)) && catchesUp(match)) return isBarred(match) ? 'noHistoryAccess' : 'catchingUp';
    return play(match, heard, origin);
  };
  const outcome = await run(match, task, { player: heard.player });
  if (!isInHistory || !UNPLAYED.includes(outcome)) return conclude(outcome);
  postpone(match, heard);
  return outcome === 'noHistoryAccess' ? outcome : 'postponed';
}

/** Keeps a typed move until the game has caught up. No newer move counts before then. */
function postpone(match: Running, heard: Move): void {
  if (!catchesUp(match)) return;
  const isFull = match.postponed.push(heard) > MAX_WAITING;
  // The history has them all, if there are too many to hold.
  if (isFull) match.postponed = [];
  if (isFull || match.progress.pending?.kind !== 'resume') noteGap(match);
  setTimer(match);
}

async function play(match: Running, heard: Move, origin: Origin, known: KnownRoles = new Map()): Promise<Outcome> {
  const applied = await untilNoConflict(match, async () => {
    const { session } = match;
    if (!session) return origin.ref ? 'over' : 'noGame';
    const { move, lastMove } = await withHistory(match.runtime.store, session, heard);
    const rejection = check(session, match.progress, move, lastMove, origin.ref);
    return rejection ?? apply(match, await withRoles(match, session, move, known), { ...origin, by: move.player });
  });
  if (applied === 'done') hearNews(match, { kind: 'moved' });
  // The player did answer, so the wait for an answer begins again.
  if (hasFailed(applied)) hearNews(match, { kind: 'delayed' });
  return applied === 'ignored' ? 'stale' : applied;
}

/** By player, so that a catch-up asks Discord about each only once. */
type KnownRoles = Map<string, string[]>;

async function withRoles(match: Match, session: Session, move: Move, known: KnownRoles): Promise<Move> {
  if (move.roles || !session.game.needsRoles?.(session.state) || isTalk(session, move, match.runtime.now()))
    return move;
  const roles = known.get(move.player) ?? (await match.runtime.screen.rolesOf(session, move.player));
  known.set(move.player, roles);
  return { ...move, roles };
}

function check(
  session: Session,
  progress: Progress,
  move: Move,
  lastMove: string,
  ref?: QuestionRef,
): Outcome | undefined {
  // Ids only grow, so an event that Discord replays, or that another process has applied, is known by its id.
  if (move.id === lastMove) return 'replayed';
  const rejection = rejectionOf(session, move.player, ref);
  if (rejection) return rejection;
  if (BigInt(move.id) < BigInt(lastMove)) return 'stale';
  return session.game.needsSeenQuestion && isUnseen(progress) && !ref ? 'unseen' : undefined;
}

/** The one path of every input to a running game. */
async function apply(match: Running, input: Input, origin: Origin = {}): Promise<Applied> {
  const { session: before, runtime } = match;
  if (!before) return 'over';
  const changeTo = (step: Step<unknown>, position: Position = before): Change =>
    changeBy(runtime, before, input, origin, { step, position });
  const isUnsure = isTyped(input) && (await runtime.mayMeanAnother(before.channelId, input.player, before));
  let change: Change;
  try {
    const played = input === DISOWNED ? undefined : advanceSession(before, input, runtime.now());
    if (played && 'rejected' in played)
      return played.rejected === null ? 'ignored' : { ...played, rejected: played.rejected };
    change = isUnsure
      ? { ...changeTo(askingWhich(runtime, before, input)), playedBy: undefined }
      : changeTo(played?.step ?? SILENT_ENDING, played?.position);
  } catch (error) {
    const { game, id } = before;
    runtime.monitor.fault('internal', 'A game threw', error, { game: id, kind: game.kind, input: input.kind });
    if (policyOf(game).survivesThrow.includes(input.kind)) return 'gameThrew';
    // It would throw again, and hold its channel for good. It ends in its own words if it still can.
    if (input !== BROKEN) return apply(match, BROKEN, origin);
    change = changeTo(BROKEN_ENDING);
  }
  try {
    const fuller = await withPast(runtime, before, change.step);
    const { state, rng, seeded, language } = change.session;
    if (fuller) change = changeTo(fuller, { state, rng, seeded, language });
  } catch (error) {
    return failure(match, 'Could not save a game', error);
  }
  // With no deadline to move and no token to keep, there is nothing to save in showing it again.
  if (input.kind === 'resume' && isReadOnDemand(match.key)) return show(match, change, origin);

  const applied = await commit(match, change, origin);
  // That the question is up stays true whether or not it is saved. The next move saves it along with itself.
  if (input.kind === 'shown' && hasFailed(applied)) put(match, { ...change.session, revision: before.revision });
  return applied;
}

/** A step that leaves the game as it is. It is saved all the same, so that a later read of the history skips its move. */
function askingWhich(runtime: Runtime, session: Session, typed: Move): Step<unknown> {
  const card = whichGameCard(typed, session, runtime.privateGameOf(session.channelId, typed.player));
  return { state: session.state, wakeAt: session.wakeAt, cards: [card] };
}

function changeBy(runtime: Runtime, before: Session, input: Input, origin: Origin, played: Played): Change {
  const { step } = played;
  const addressed = address(nextSession(before, input, played, runtime.now()), step, origin, runtime, input);
  const move = input.kind === 'move' ? input : undefined;
  return { ...addressed, step, move, playedBy: move?.player ?? origin.reply?.player, writer: runtime.writer };
}

/** Saves, and only then shows. */
async function commit(match: Running, change: Change, origin: Origin): Promise<Applied> {
  try {
    const isSaved = await save(match.runtime, change);
    if (isSaved !== 'unconfirmed') return await (isSaved ? goOn(match, change, origin) : yieldToOther(match));
    match.doubt = change;
    return 'unconfirmed';
  } catch (error) {
    return failure(match, 'Could not save a game', error);
  }
}

async function goOn(match: Running, change: Change, origin: Origin): Promise<'done'> {
  put(match, 'over' in change.step ? undefined : change.session);
  if (!change.acknowledge || (await change.acknowledge())) return show(match, change, origin);
  for (const outgoing of change.outgoing) match.runtime.onDelivery(outgoing, { kind: 'unacknowledged' });
  return 'done';
}

async function yieldToOther(match: Running): Promise<'conflict'> {
  await reload(match);
  match.isContested = true;
  return 'conflict';
}

/** It throws for as long as the database is away. */
async function settleDoubt(match: Running, doubt: Change): Promise<void> {
  const isSaved = await saveAgain(match.runtime, doubt);
  match.doubt = undefined;
  await (isSaved ? goOn(match, doubt, {}) : yieldToOther(match));
  // A private verdict takes the place of the note that promised it.
  for (const { card, reply } of doubt.outgoing) if (isSaved && card.delivery?.ephemeral) reply?.editOriginal(card);
  hearNews(match, { kind: 'delayed' });
}

/** The match does not wait for its cards, but its clock does. */
function show(match: Running, change: Change, { reply, isGone }: Origin): 'done' {
  const { screen, lastPlayed } = match.runtime;
  const { session, step, playedBy } = change;
  if (playedBy !== undefined) lastPlayed.note(session, playedBy, 'over' in step);
  if (isGone) screen.withdraw(session);
  if (step.endsFlash && !screen.endFlash(session, reply)) reply?.dismiss();
  for (const outgoing of change.outgoing) {
    if (outgoing.card.delivery?.ephemeral && outgoing.reply) void outgoing.reply.show(outgoing.card, 'ephemeral');
    else {
      hearNews(match, { kind: 'posted', outgoing });
      screen.post(outgoing);
    }
  }
  return 'done';
}

// ---- What else players and hosts ask for ----

/** Starts a game if the match is free, or can be freed for one that outranks what is in it. */
export async function start(match: Running, request: Start): Promise<Started> {
  if (match.runtime.isClosing()) return 'closing';
  const started = await run(match, () => untilNoConflict(match, () => tryStart(match, request)));
  return started === 'ignored' ? 'broken' : started;
}

async function tryStart(match: Running, request: Start): Promise<Applied | Started> {
  const { game, options, seed, hasOptions, reply, acknowledge, watch, placement, interactionId, ...where } = request;
  const running = match.session;
  if (running) {
    if (running.id === interactionId || running.lastMove === interactionId) return 'replayed';
    // While numbers are up, bringing the game back would deal new ones: a free way out of a hard round.
    const mayBeFlashing = game.opensWithFlash === true && match.progress.underWay.length > 0;
    // Where typing cannot bring a card back, its command does.
    const isOwn = !hasChannelRoute(running.placement) && running.game === game && running.owner === where.owner;
    if (isOwn && !mayBeFlashing && reply) {
      const differs = (hasOptions && packOptions(options) !== running.options) || (seed && seed !== running.rng.seed);
      return showAgain(match, { reply, remark: differs ? OPTIONS_KEPT : undefined });
    }
    if (!policyOf(game).outranks || policyOf(running.game).outranks) return { busy: running };
    // A host who displaces their own game has quit it.
    const stopped = await apply(match, { kind: 'stop', why: running.owner === where.owner ? 'player' : 'event' });
    if (stopped !== 'done') return stopped;
  }

  const { writer } = match.runtime;
  const now = match.runtime.now();
  const played = begin(game, options, seed, now, request.language);
  const again = policyOf(game).playAgain ? packOptions(options) : '';
  const setup = { ...where, placement, game, options: again, lastMove: interactionId };
  const addressed = address(firstSession(setup, played, now), played.step, { reply, watch }, match.runtime);
  return commit(match, { ...addressed, step: played.step, playedBy: where.owner, writer, acknowledge }, { reply });
}

/** A hint, a stop or a call to show itself again, for the game with this id. With a `reply` the game's card answers it. */
export async function command(match: Running, sessionId: string, input: Input, origin?: Origin): Promise<Outcome> {
  if (match.runtime.isClosing()) return 'closing';
  const attempt = async (): Promise<Applied> => {
    // An event that ended before it had caught up might have had a winner.
    const isStop = input.kind === 'stop';
    const hasReadAll = async (): Promise<boolean> =>
      (await applyPending(match)) && (!isStop || !match.session || takeLastLook(match, match.runtime.now()));
    if (catchesUp(match) && !(await hasReadAll())) {
      if (!isBarred(match)) return 'catchingUp';
      // Nothing else would free the channel.
      if (!isStop) return 'noHistoryAccess';
    }
    return match.session?.id === sessionId ? apply(match, input, origin) : 'over';
  };
  const applied = await run(match, () => untilNoConflict(match, attempt));
  return applied === 'ignored' ? 'over' : applied;
}

/** What stands above the answer box. */
export type Asking = Question & { title: Text };

/** The question behind an Answer button, if this player may answer it. */
export async function ask(match: Running, player: string, ref: QuestionRef, reply: Reply): Promise<Asking | Outcome> {
  const look = ({ session }: Match): Asking | Outcome => {
    if (!session) return 'over';
    const { game, state } = session;
    const { rejected, ...question } = game.question(state, player);
    return rejectionOf(session, player, ref) ?? (rejected ? { rejected } : { title: game.name, ...question });
  };
  // A crowd's question may stay the same between rounds, and no round follows while it is cut off.
  const isStuck = (): boolean =>
    hasLostSight(match, player, reply, ref) ||
    (match.progress.question === 'cutOff' &&
      match.session?.id === ref.sessionId &&
      match.session.game.audience === 'crowd');
  // A modal cannot be deferred, so it waits for the queue only if it has to.
  if (match.session && !isReadOnDemand(match.key) && !isStuck()) return look(match);
  return run(match, async () => (isStuck() ? showAgain(match, { reply, ref }) : look(match)));
}

/** A card that did not get through leaves only stale buttons and `/answer`, so either brings the game back. */
function hasLostSight({ session, progress, runtime }: Match, player: string, reply: Reply, ref?: QuestionRef): boolean {
  const isCutOff = progress.question === 'cutOff';
  if (!ref) return isCutOff;
  if (!session || rejectionOf(session, player, ref) !== 'stale') return false;
  if (isCutOff || (!hasChannelRoute(session.placement) && progress.pending?.kind === 'resume')) return true;
  const { hasLiveCard, clock } = policyOf(session.game);
  if (progress.pending || !hasLiveCard) return false;
  // A newer card that Discord is refusing can still go out as the answer to this press.
  if (progress.underWay.length > 0) return progress.question === 'stalled';
  const live = runtime.screen.liveCardOf(session);
  // Over days the newest card may be deleted or far away, and no timer brings another.
  if (clock === 'runs' && (ref.question === NO_QUESTION || isSuperseded(reply, live))) return true;
  // With no newer card there or on its way, the player has nothing else to press.
  return ref.question !== NO_QUESTION && isOutOfDate(reply, live);
}

async function showAgain(match: Running, origin: Origin): Promise<Outcome> {
  const { pending } = match.progress;
  const applied = await untilNoConflict(match, () => apply(match, withTimeAway(match, resuming('lost')), origin));
  if (applied === 'done' && pending?.kind === 'resume') clearPending(match, pending);
  return applied === 'ignored' ? 'stale' : applied;
}

// ---- What happens to a game while nobody moves ----

/** News of its cards takes effect at once: a hide waits for neither the queue nor the database. */
export function hearNews(match: Running, news: News): void {
  const { session, progress: before } = match;
  if (!session) return;
  const { progress, input } = hear(before, news, session, match.runtime.now());
  match.progress = progress;
  if (dueAt(progress, session) !== dueAt(before, session)) setTimer(match);
  // `shown` goes ahead of the moves that were held back, so that they find the game in its new phase.
  if (input?.kind === 'shown' || input?.kind === 'pinged')
    void run(match, () => apply(match, input), { isFirst: true });
  else if (input && !match.runtime.isClosing()) void run(match, () => applyPending(match));
  hold(match.queue, match.progress.question === 'hiding');
}

/** Takes over a saved game. It stands still until `resume`. */
export function adopt(match: Running, session: Session): void {
  put(match, session);
  match.runtime.screen.adopt(session);
  match.progress = AT_REST;
  noteGap(match);
}

/** Takes over a game that another process has saved while this one was running. */
export async function adoptStray(match: Running, id: string): Promise<void> {
  await run(match, async () => {
    if (match.session?.id === id) return;
    await reload(match);
    if (!match.session) return;
    adopt(match, match.session);
    await applyPending(match, { isLowPriority: true });
  });
}

/** Gives the players their whole wait again, after a time in which they may not have been heard. */
export function delay(match: Running, lostMs?: number): void {
  match.overdue = undefined;
  hearNews(match, { kind: 'delayed', lostMs });
  setTimer(match);
}

/** A new one, so that a catch-up that is under way does not count for this gap too. */
function noteGap(match: Running): void {
  match.gapEndedAt = match.runtime.now();
  if (match.progress.pending?.kind !== 'stop') match.progress = { ...match.progress, pending: resuming('restart') };
}

/** Goes on after a time in which its players could not be heard. */
export async function resume(match: Running): Promise<void> {
  if (catchesUp(match)) noteGap(match);
  if (match.progress.pending) await run(match, () => applyPending(match, { isLowPriority: true }));
}

/** Ends a game whose channel or server is gone. */
export function abandon(match: Running): void {
  match.progress = { ...match.progress, pending: UNREACHABLE };
  void run(match, () => applyPending(match, { isGone: true }));
}

/** Reads the game again, after it was changed in the store. */
export async function refresh(match: Running): Promise<void> {
  await run(match, () => reload(match));
}

/** Resolves when the tasks that are waiting have run. Once the runtime is closing, no timer follows them. */
export async function finishTasks(match: Running): Promise<void> {
  clearTimeout(match.timer);
  if (match.queue.isRunning) await enqueue(match.queue, () => Promise.resolve());
}

/** False if it is still pending. */
async function applyPending(match: Running, origin: Origin = {}): Promise<boolean> {
  const { pending } = match.progress;
  if (!pending) return true;
  if (pending.kind === 'resume' && catchesUp(match) && !(await catchUpWithGap(match))) return false;
  const applied = await apply(match, withTimeAway(match, pending), pending === DISOWNED ? { isGone: true } : origin);
  if (applied === 'conflict' || hasFailed(applied)) return match.progress.pending === undefined;
  clearPending(match, pending);
  return true;
}

/** Counts what was typed and has not been heard. A move that is refused goes without a word. */
async function catchUp(match: Running, since: number | undefined, until: number): Promise<boolean> {
  const { session, runtime } = match;
  // During an outage the channel would look empty.
  if (!session || !runtime.screen.isConnected(session)) return false;
  let reading = match.reading ?? readUpTo();
  if (runtime.now() < reading.retryAt) return false;
  const known: KnownRoles = new Map();
  const isDealtWith = async (missed: Move): Promise<boolean> =>
    !runtime.isClosing() &&
    (isTalk(match.session, missed, runtime.now()) || !hasFailed(await play(match, missed, {}, known)));

  function stopAt(unread: HistoryFailure): false {
    match.reading = setBack(reading, unread, runtime.now());
    if (unread.failed === 'gone') abandon(match);
    return false;
  }

  do {
    const { after, failures } = reading;
    const page = await runtime.screen.missedMoves(session, { since, until, after, isRetry: failures > 0 });
    if ('failed' in page) return stopAt(page);
    for (const missed of page.moves) {
      if (!(await isDealtWith(missed))) return stopAt({ failed: 'unanswered' });
      // A refused guess leaves no record, and would cost its requests again at each new try.
      reading = readUpTo(missed.id);
    }
    reading = readUpTo(page.next);
  } while (reading.after !== undefined);

  for (let [next] = match.postponed; next; [next] = match.postponed) {
    if (!(await isDealtWith(next))) return stopAt({ failed: 'unanswered' });
    match.postponed.shift();
  }
  match.reading = undefined;
  return true;
}

const catchUpWithGap = (match: Running): Promise<boolean> =>
  catchUp(match, match.session && unreadSince(match.session), match.gapEndedAt + BEYOND_GAP_MS);

/** Reads the minute before `time`, in case the gateway has lost a guess without a sign. */
const takeLastLook = (match: Running, time: number): Promise<boolean> => catchUp(match, time - LAST_LOOK_MS, time);

const nextDue = ({ doubt, session, progress }: Match): number | undefined =>
  doubt ? 0 : session && dueAt(progress, session);

function setTimer(match: Running): void {
  clearTimeout(match.timer);
  const [due, now] = [nextDue(match), match.runtime.now()];
  if (due === undefined || due > now) match.overdue = undefined;
  if (due === undefined || match.runtime.isClosing()) return;
  // A deadline that the last wake could not act on is tried again soon, not at once. Moves must not put that off.
  const delayMs = Math.max(match.overdue?.retryAt ?? due, now) - now;
  match.timer = setTimeout(onTimer, Math.min(delayMs, LONGEST_TIMER_MS), match);
}

function onTimer(match: Running): void {
  const { runtime, session, overdue } = match;
  if ((nextDue(match) ?? Infinity) > runtime.now()) return setTimer(match);
  const tries = overdue?.tries ?? 0;
  match.overdue = { tries: tries + 1, retryAt: runtime.now() + pauseMs('urgent', tries) };
  // Taken now, so that whatever was heard until then is in the queue ahead of the wake.
  const receivedUntil = session ? runtime.screen.receivedUntil(session) : 0;
  void run(match, () => wake(match, receivedUntil));
}

async function wake(match: Running, receivedUntil: number): Promise<void> {
  const { session, progress, runtime } = match;
  const due = nextDue(match) ?? Infinity;
  if (!session || runtime.isClosing() || due > runtime.now()) return;
  // Silence is not held against players who cannot be heard, or whose answers could not have been saved.
  if (!runtime.screen.isConnected(session)) return hearNews(match, { kind: 'delayed' });
  if (progress.pending) {
    const isHopeless = !(await applyPending(match)) && isBarredForGood(match.reading, runtime.now());
    if (isHopeless && 'over' in (dryRun(match.session, WAKE, runtime.now()) ?? {})) await apply(match, UNREACHABLE);
    return;
  }
  const isGivenUp = progress.question === 'cutOff' && policyOf(session.game).clock === 'waits';
  const input = isGivenUp ? UNREACHABLE : await judgeDeadline(match, session, due, receivedUntil);
  if (input && hasFailed(await apply(match, input))) hearNews(match, { kind: 'delayed' });
}

/** What the deadline brings, once that is fair. One that decides something waits until everyone has been heard. */
async function judgeDeadline(
  match: Running,
  session: Session,
  due: number,
  receivedUntil: number,
): Promise<Input | undefined> {
  const step = dryRun(session, WAKE, match.runtime.now());
  if (!step || 'rejected' in step || !('over' in step || step.results?.length)) return WAKE;
  if (receivedUntil < due && !session.game.isSettling?.(session.state)) {
    match.runtime.screen.ping(session);
    return undefined;
  }
  if (catchesUp(match)) {
    if (!(await takeLastLook(match, due)) && !isLastLookHopeless(match.reading)) return undefined;
    match.reading = undefined;
    // A guess that was found may have moved the deadline, and a gap may have opened meanwhile.
    if (match.session?.id !== session.id || nextDue(match) !== due) return undefined;
  }
  if (match.progress.isExcused && step.results?.some(({ outcome }) => outcome === 'quit')) return UNHEARD;
  const presences = await checkPresences(match);
  if (!presences) hearNews(match, { kind: 'delayed' });
  return presences && { kind: 'wake', presences };
}

/** Asks Discord about the players whose presence the deadline depends on. Undefined if that has to be tried again. */
async function checkPresences({ session, runtime, overdue }: Match): Promise<Presences | undefined> {
  const known: Presences = {};
  const next = (): string | undefined => session?.game.playerToCheck?.(session.state, known, runtime.now());
  for (let player = next(); session && player !== undefined; player = next()) {
    known[player] = await runtime.screen.presenceOf(session, player);
    if (known[player] === undefined) return (overdue?.tries ?? 0) < MAX_TRIES_AT_PRESENCE ? undefined : known;
  }
  return known;
}

// ---- What every task has in common ----

/** Queues a task, and sets the timer after it. It never rejects. */
function run<Value>(match: Running, task: () => Promise<Value>, turn?: Turn): Promise<Value | Failure> {
  const onDemand = isReadOnDemand(match.key);
  const work = async (): Promise<Value | Failure> => {
    try {
      if (match.doubt) await settleDoubt(match, match.doubt);
      if (onDemand) await reload(match);
      // A move that an old state refuses meets no conflict. If this read fails, so will the task's own write.
      else if (match.isContested) await reload(match).catch(() => undefined);
      return await task();
    } catch (error) {
      return failure(match, 'A game task failed', error);
    } finally {
      if (onDemand) put(match, undefined);
      setTimer(match);
      if (!match.session && !match.doubt && isEmpty(match.queue)) match.runtime.forget(match.key);
    }
  };
  return enqueue(match.queue, work, turn);
}

/** Tries again for as long as another process gets there first, within reason. It never rejects. */
async function untilNoConflict<Value>(
  match: Running,
  attempt: () => Promise<Value | 'conflict'>,
): Promise<Exclude<Value, 'conflict'> | Failure> {
  try {
    for (let tries = 0; tries < MAX_CONFLICTS; tries++) {
      const value = await attempt();
      if (value !== 'conflict') return value as Exclude<Value, 'conflict'>;
    }
    return 'notSaved';
  } catch (error) {
    return failure(match, 'A game task failed', error);
  }
}

type Failure = 'notSaved' | 'broken';

const hasFailed = (applied: Applied): boolean =>
  applied === 'notSaved' || applied === 'unconfirmed' || applied === 'broken';

function failure({ runtime, key }: Match, what: string, error: unknown): Failure {
  runtime.monitor.caught(what, error, { place: key });
  return serviceOf(error) === 'database' ? 'notSaved' : 'broken';
}

async function reload(match: Running): Promise<void> {
  const { store, monitor, screen } = match.runtime;
  const saved = await loadSession(store, monitor, match.key);
  const hasRunOut = saved && policyOf(saved.game).clock === 'none' && saved.wakeAt <= match.runtime.now();
  const [isOther, wasBehind] = [match.session?.id !== saved?.id, match.progress.pending?.kind === 'resume'];
  if (match.session && isOther) screen.withdraw(match.session);
  if (saved && (isOther ? !isReadOnDemand(match.key) : saved.revision !== match.session?.revision)) screen.adopt(saved);
  put(match, hasRunOut ? undefined : saved);
  // Another process has begun it, and this one has not heard all of it.
  if (match.session && isOther && (wasBehind || catchesUp(match))) noteGap(match);
}

/** The only place where a match's game changes. */
function put(match: Running, session: Session | undefined): void {
  const before = match.session;
  match.session = session;
  if (session?.id === before?.id) return;
  if (!isReadOnDemand(match.key)) match.runtime.monitor.openGames.inc(Number(!!session) - Number(!!before));
  match.progress = AT_REST;
  match.reading = undefined;
  match.postponed = [];
  hold(match.queue, false);
}

function clearPending(match: Running, applied: Input): void {
  if (match.progress.pending === applied) match.progress = { ...match.progress, pending: undefined };
}

const catchesUp = ({ session }: Match): boolean => session !== undefined && policyOf(session.game).catchesUp;

const isBarred = ({ reading }: Match): boolean => reading?.failed === 'noHistoryAccess';

const withTimeAway = ({ session, runtime }: Match, input: Input): Input =>
  input.kind === 'resume' && session ? { ...input, awayMs: runtime.now() - session.savedAt } : input;
