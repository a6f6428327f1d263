// The one owner of a running game. Whatever happens to it is a task in its queue, and every input takes the same path:
// check, advance, save, show. The exported functions queue their own work, and the others run inside a task. Only
// `progress` also changes between tasks, since news cannot wait its turn.
import { endingLine } from '../games/endings.ts';
import type { Input, Move, Over, Refusal } from '../games/game.ts';
import { advance, begin } from '../games/play.ts';
import type { Monitor } from '../monitor.ts';
import { serviceOf } from '../service-error.ts';
import type { Store } from '../store/store.ts';
import { packOptions, type QuestionRef } from './buttons.ts';
import { isObjection, isWorthSaying, objectionTo, wordsFor, type Outcome } from './objections.ts';
import { noteOn, outgoingFor } from './outgoing.ts';
import { policyOf } from './policy.ts';
import type { Origin, Reply, Screen, Start } from './ports.ts';
import { AT_REST, dueAt, hear, isUnseen, resuming, UNREACHABLE, type News, type Progress } from './question.ts';
import { createQueue, enqueue, hasRoom, hold, isEmpty, type Queue, type Turn } from './queue.ts';
import { isReadOnDemand, loadSession, save, withHistory, type Change } from './save.ts';
import { firstSession, nextSession, type Session } from './session.ts';

const RETRY_MS = 1000;
const MOST_CONFLICTS = 3;

const BROKEN: Input = { kind: 'stop', why: 'broken' };
const BROKEN_ENDING: Over = { over: true, cards: [{ lines: [endingLine('broken')] }] };

/** What all matches share. */
export interface Runtime {
  store: Store;
  screen: Screen;
  monitor: Monitor;
  hearsTyping: boolean;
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
  /** When the timer last had its turn. */
  wokeAt: number;
}

/** A place for one game at a time, with the game that is in it. Only this file writes to it. */
export type Match = Readonly<Running>;

export type Started = Outcome | { busy: Session };

export const isBusy = (started: Started): started is { busy: Session } =>
  typeof started === 'object' && 'busy' in started;

/** `ref` is set if the move came by a button or its modal. */
export type MoveOrigin = Origin & { ref?: QuestionRef };

/** After a `conflict` the match holds what the other process saved. A game has `ignored` what it gives no reason for. */
type Applied = Outcome | 'conflict' | 'ignored';

export const createMatch = (runtime: Runtime, key: string): Match => ({
  runtime,
  key,
  queue: createQueue(),
  session: undefined,
  progress: AT_REST,
  timer: undefined,
  wokeAt: 0,
});

// ---- A move: check, advance, save, show ----

/** Whoever passed a `reply` words the outcome. A typed move gets its note in the channel from here. */
export async function move(match: Running, heard: Move, origin: MoveOrigin): Promise<Outcome> {
  const { runtime, queue } = match;
  const { reply, ref } = origin;
  const conclude = (outcome: Outcome): Outcome => {
    const { session } = match;
    if (!reply && session && isObjection(outcome) && isWorthSaying(outcome, heard.via === 'chat'))
      runtime.screen.post(noteOn(session, heard, wordsFor(outcome), origin));
    return outcome;
  };

  // Other people's talk never enters the queue.
  const objection = !reply && match.session && objectionTo(match.session, heard.player);
  if (objection) return objection;
  if (runtime.isClosing()) return conclude('closing');
  if (!hasRoom(queue, heard.player)) return conclude('flooded');

  const task = async (): Promise<Outcome> => {
    if (reply && hasLostSight(match, heard.player, ref)) return showAgain(match, reply);
    // An event that has not caught up must not let a newer guess win. A typed one is found again in the history.
    if (!(await applyPending(match)) && catchesUp(match)) return 'catchingUp';
    return play(match, heard, origin);
  };
  return conclude(await run(match, task, { player: heard.player }));
}

async function play(match: Running, heard: Move, origin: MoveOrigin): Promise<Outcome> {
  const applied = await untilNoConflict(match, async () => {
    const { session } = match;
    if (!session) return origin.ref ? 'over' : 'noGame';
    const { move, lastMove } = await withHistory(match.runtime.store, session, heard);
    return check(session, match.progress, move, lastMove, origin.ref) ?? apply(match, move, origin);
  });
  if (applied === 'done') hearNews(match, { kind: 'moved' });
  // The player did answer, so the wait for an answer begins again.
  if (hasFailed(applied)) hearNews(match, { kind: 'delayed' });
  return applied === 'ignored' ? 'stale' : applied;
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
  const objection = objectionTo(session, move.player, ref);
  if (objection) return objection;
  if (BigInt(move.id) < BigInt(lastMove)) return 'stale';
  return session.game.needsSeenQuestion && isUnseen(progress) && !ref ? 'unseen' : undefined;
}

/** The one path of every input to a running game. */
async function apply(match: Running, input: Input, origin: Origin = {}): Promise<Applied> {
  const { session: before, runtime } = match;
  if (!before) return 'over';
  let change: Change | Refusal;
  try {
    change = changeBy(runtime, before, input, origin);
  } catch (error) {
    const { game, id } = before;
    runtime.monitor.fault('internal', 'A game threw', error, { game: id, kind: game.kind, input: input.kind });
    if (policyOf(game).survivesThrow.includes(input.kind)) return 'gameThrew';
    // It would throw again, and hold its channel for good. It ends in its own words if it still can.
    if (input !== BROKEN) return apply(match, BROKEN, origin);
    change = changeBy(runtime, before, input, origin, BROKEN_ENDING);
  }
  if ('refused' in change) return change.refused === null ? 'ignored' : { refused: change.refused };
  // With no deadline to move and no token to keep, there is nothing to save in showing it again.
  if (input.kind === 'resume' && isReadOnDemand(match.key)) return show(match, change, origin);

  const applied = await commit(match, change, origin);
  // That the question is up stays true whether or not it is saved. The next move saves it along with itself.
  if (input.kind === 'shown' && hasFailed(applied)) put(match, { ...change.session, revision: before.revision });
  return applied;
}

/** Asks the game for its step, unless an `ending` is forced on it. */
function changeBy(runtime: Runtime, before: Session, input: Input, origin: Origin, ending?: Over): Change | Refusal {
  const now = Date.now();
  const played = ending ? { step: ending, position: before } : advance(before.game, before, input, now);
  if ('refused' in played) return played;
  const { step } = played;
  const session = nextSession(before, input, played, now, origin.reply?.token);
  const outgoing = origin.isGone ? [] : outgoingFor(session, step, origin, runtime.hearsTyping);
  return { session, step, outgoing, move: input.kind === 'move' ? input : undefined };
}

/** Saves, and only then shows. */
async function commit(match: Running, change: Change, origin: Origin): Promise<Applied> {
  try {
    if (!(await save(match.runtime.store, change))) {
      await reload(match);
      return 'conflict';
    }
  } catch (error) {
    return failure(match, 'Could not save a game', error);
  }
  put(match, 'over' in change.step ? undefined : change.session);
  return show(match, change, origin);
}

/** The match does not wait for its cards, but its clock does. */
function show(match: Running, change: Change, { reply, isGone }: Origin): 'done' {
  const { screen } = match.runtime;
  const { session, step } = change;
  if (isGone) screen.withdraw(session);
  if (step.lift && !screen.lift(session, reply)) reply?.close();
  for (const outgoing of change.outgoing) {
    if (outgoing.card.aside && outgoing.reply) void outgoing.reply.show(outgoing.card, 'player');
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
  const { game, options, seed, reply, placement, interactionId, ...where } = request;
  const running = match.session;
  if (running) {
    if (running.id === interactionId || running.lastMove === interactionId) return 'replayed';
    // While numbers are up, bringing the game back would deal new ones: a free way out of a hard round.
    const mayBeFlashing = game.opensWithFlash === true && match.progress.underWay.length > 0;
    if (running.holds !== 'channel' && running.game === game && !mayBeFlashing && reply) return showAgain(match, reply);
    if (!policyOf(game).outranks || policyOf(running.game).outranks) return { busy: running };
    // A host who displaces their own game has quit it.
    const stopped = await apply(match, { kind: 'stop', why: running.owner === where.owner ? 'player' : 'event' });
    if (stopped !== 'done') return stopped;
  }

  const now = Date.now();
  const played = begin(game, options, seed, now);
  const again = policyOf(game).playAgain ? packOptions(options) : '';
  const setup = { ...where, ...placement, game, options: again, lastMove: interactionId };
  const session = firstSession(setup, played, now, reply?.token);
  const outgoing = outgoingFor(session, played.step, { reply }, match.runtime.hearsTyping);
  return commit(match, { session, step: played.step, outgoing }, { reply });
}

/** A hint or a stop for the game with this id. With a `reply` the game's card answers it. */
export async function command(match: Running, sessionId: string, input: Input, reply?: Reply): Promise<Outcome> {
  if (match.runtime.isClosing()) return 'closing';
  const attempt = async (): Promise<Applied> => {
    // An event that ended before it had caught up might have had a winner.
    if (catchesUp(match) && !(await applyPending(match))) return 'catchingUp';
    return match.session?.id === sessionId ? apply(match, input, { reply }) : 'over';
  };
  const applied = await run(match, () => untilNoConflict(match, attempt));
  return applied === 'ignored' ? 'over' : applied;
}

/** What stands above the answer box. */
export interface Asking {
  title: string;
  label: string;
}

/** The question behind an Answer button, if this player may answer it. */
export async function ask(match: Running, player: string, ref: QuestionRef, reply: Reply): Promise<Asking | Outcome> {
  const look = ({ session }: Match): Asking | Outcome => {
    if (!session) return 'over';
    const { game, state } = session;
    return objectionTo(session, player, ref) ?? { title: game.name, label: game.question(state).label };
  };
  // A modal cannot be deferred, so it waits for the queue only if it has to.
  if (match.session && !isReadOnDemand(match.key) && !hasLostSight(match, player, ref)) return look(match);
  return run(match, async () => (hasLostSight(match, player, ref) ? showAgain(match, reply) : look(match)));
}

/** A card that no token could deliver leaves only stale buttons and `/answer`, so either brings the game back. */
function hasLostSight({ session, progress }: Match, player: string, ref?: QuestionRef): boolean {
  if (session?.reach !== 'tokens') return false;
  const isCutOff = progress.question === 'cutOff';
  if (!ref) return isCutOff;
  return (isCutOff || progress.pending?.kind === 'resume') && objectionTo(session, player, ref) === 'stale';
}

async function showAgain(match: Running, reply: Reply): Promise<Outcome> {
  const { pending } = match.progress;
  const applied = await untilNoConflict(match, () => apply(match, withTimeAway(match, resuming('lost')), { reply }));
  if (applied === 'done' && pending?.kind === 'resume') clearPending(match, pending);
  return applied === 'ignored' ? 'stale' : applied;
}

// ---- What happens to a game while nobody moves ----

/** News of its cards takes effect at once: a hide waits for neither the queue nor the database. */
export function hearNews(match: Running, news: News): void {
  const { session, progress: before } = match;
  if (!session) return;
  const { progress, input } = hear(before, news, session, Date.now());
  match.progress = progress;
  if (dueAt(progress, session) !== dueAt(before, session)) setTimer(match);
  // `shown` goes ahead of the moves that were held back, so that they find the game in its new phase.
  if (input?.kind === 'shown') void run(match, () => apply(match, input), { isFirst: true });
  else if (input && !match.runtime.isClosing()) void run(match, () => applyPending(match));
  hold(match.queue, match.progress.question === 'hiding');
}

/** Takes over a saved game. It stands still until `resume`. */
export function adopt(match: Running, session: Session): void {
  put(match, session);
  match.progress = { ...AT_REST, pending: resuming('restart') };
}

/** Goes on after a time in which its players could not be heard. */
export async function resume(match: Running): Promise<void> {
  // A new one, so that a catch-up that is under way does not count for this gap too.
  if (catchesUp(match) && match.progress.pending !== UNREACHABLE)
    match.progress = { ...match.progress, pending: resuming('restart') };
  if (match.progress.pending) await run(match, () => applyPending(match, { unhurried: true }));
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
  if (pending.kind === 'resume' && catchesUp(match) && !(await catchUp(match))) return false;
  const applied = await apply(match, withTimeAway(match, pending), origin);
  if (applied === 'conflict' || hasFailed(applied)) return match.progress.pending === undefined;
  clearPending(match, pending);
  return true;
}

/** Counts what was typed while nobody was listening. A move that is refused goes without a word. */
async function catchUp(match: Running): Promise<boolean> {
  const { session, runtime } = match;
  // During an outage the channel would look empty.
  if (!session || !runtime.screen.isListening(session)) return false;
  try {
    for await (const missed of runtime.screen.missedMoves(session)) {
      if (runtime.isClosing() || hasFailed(await play(match, missed, {}))) return false;
    }
    return true;
  } catch (error) {
    runtime.monitor.caught('Could not read the guesses that an event missed', error, { channel: session.channelId });
    return false;
  }
}

function setTimer(match: Running): void {
  clearTimeout(match.timer);
  const due = match.session && dueAt(match.progress, match.session);
  if (due === undefined || match.runtime.isClosing()) return;
  // A deadline that the last wake could not act on is tried again soon, not at once. Moves must not put that off.
  const delayMs = Math.max((due > Date.now() ? due : match.wokeAt + RETRY_MS) - Date.now(), 0);
  match.timer = setTimeout(onTimer, delayMs, match);
}

function onTimer(match: Running): void {
  void run(match, () => wake(match).finally(() => (match.wokeAt = Date.now())));
}

async function wake(match: Running): Promise<void> {
  const { session, progress, runtime } = match;
  // Timers may fire a millisecond early.
  if (!session || runtime.isClosing() || (dueAt(progress, session) ?? Infinity) > Date.now() + 2) return;
  // Silence is not held against players who cannot be heard, or whose answers could not have been saved.
  if (!runtime.screen.isListening(session)) hearNews(match, { kind: 'delayed' });
  else if (progress.pending) await applyPending(match);
  else if (hasFailed(await apply(match, progress.question === 'cutOff' ? UNREACHABLE : { kind: 'wake' })))
    hearNews(match, { kind: 'delayed' });
}

// ---- What every task has in common ----

/** Queues a task, and sets the timer after it. It never rejects. */
function run<Value>(match: Running, task: () => Promise<Value>, turn?: Turn): Promise<Value | Failure> {
  const onDemand = isReadOnDemand(match.key);
  const work = async (): Promise<Value | Failure> => {
    try {
      if (onDemand) await reload(match);
      return await task();
    } catch (error) {
      return failure(match, 'A game task failed', error);
    } finally {
      if (onDemand) put(match, undefined);
      setTimer(match);
      if (!match.session && isEmpty(match.queue)) match.runtime.forget(match.key);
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
    for (let tries = 0; tries < MOST_CONFLICTS; tries++) {
      const value = await attempt();
      if (value !== 'conflict') return value as Exclude<Value, 'conflict'>;
    }
    return 'notSaved';
  } catch (error) {
    return failure(match, 'A game task failed', error);
  }
}

type Failure = 'notSaved' | 'broken';

const hasFailed = (applied: Applied): applied is Failure => applied === 'notSaved' || applied === 'broken';

function failure({ runtime, key }: Match, what: string, error: unknown): Failure {
  runtime.monitor.caught(what, error, { place: key });
  return serviceOf(error) === 'database' ? 'notSaved' : 'broken';
}

async function reload(match: Running): Promise<void> {
  const { store, monitor, screen } = match.runtime;
  const saved = await loadSession(store, monitor, match.key);
  const hasRunOut = saved && policyOf(saved.game).clock === 'none' && saved.wakeAt <= Date.now();
  if (match.session && match.session.id !== saved?.id) screen.withdraw(match.session);
  put(match, hasRunOut ? undefined : saved);
}

/** The only place where a match's game changes. */
function put(match: Running, session: Session | undefined): void {
  const before = match.session;
  match.session = session;
  if (session?.id === before?.id) return;
  if (!isReadOnDemand(match.key)) match.runtime.monitor.openGames.inc(Number(!!session) - Number(!!before));
  match.progress = AT_REST;
  hold(match.queue, false);
}

function clearPending(match: Running, applied: Input): void {
  if (match.progress.pending === applied) match.progress = { ...match.progress, pending: undefined };
}

const catchesUp = ({ session }: Match): boolean => session !== undefined && policyOf(session.game).catchesUp;

const withTimeAway = ({ session }: Match, input: Input): Input =>
  input.kind === 'resume' && session ? { ...input, awayMs: Date.now() - session.savedAt } : input;
