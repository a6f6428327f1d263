// The one path that every input to a running game takes: check, advance, save, show. It reads from top to bottom. All
// of it runs inside a task of the match's queue, so no two inputs to one game ever overlap.
import { endingLine } from '../../games/endings.ts';
import type { Input, Move, Step } from '../../games/game.ts';
import { serviceOf } from '../../platform/service-error.ts';
import { advanceSession, isSmallTalk, nextSession, type Advanced } from '../advance.ts';
import { address } from '../cards/address.ts';
import { decorated } from '../cards/decorate.ts';
import { isTyped } from '../cards/edit-target.ts';
import { countFinished } from '../finished-games.ts';
import type { Origin } from '../origin.ts';
import { policyOf } from '../policy.ts';
import { whyNotAllowed, type Outcome } from '../rejections.ts';
import type { Session } from '../session.ts';
import { hasFailed, reportFailure, retryOnConflict, type Applied } from './failures.ts';
import { setSession, updateStatus, type Commit, type Match } from './match.ts';
import { isQuestionUnseen, UNREACHABLE } from './status.ts';
import { yieldToOtherProcess } from './takeover.ts';

/** Players' roles by their ids, so that a backfill asks Discord about each player only once. */
export type KnownRoles = Map<string, string[]>;

/** Checks that a move may count, and applies it. */
export async function playMove(match: Match, given: Move, origin: Origin, known?: KnownRoles): Promise<Outcome> {
  const applied = await retryOnConflict(match, async () => {
    const { session } = match;
    if (!session) return origin.ref ? 'over' : 'noGame';
    const { move, lastMove } = await match.runtime.persistence.withEntrant(session, given);

    // Discord's ids only grow. So a move that Discord replays, or that another process has applied, is known by its id.
    if (move.id === lastMove) return 'replayed';
    const rejection = whyNotAllowed(session, move.player, origin.ref);
    if (rejection) return rejection;
    if (BigInt(move.id) < BigInt(lastMove)) return 'stale';
    if (session.game.needsSeenQuestion && isQuestionUnseen(match.status) && !origin.ref) return 'unseen';

    return apply(match, await withRoles(match, session, move, known), { by: move.player, ...origin });
  });
  if (applied === 'done') updateStatus(match, { kind: 'moved' });
  // The player did answer, so their time to answer begins again.
  if (hasFailed(applied)) updateStatus(match, { kind: 'interrupted' });
  return applied === 'ignored' ? 'stale' : applied;
}

/** Gives an input to the game's rules, and commits the step that comes of it. */
export async function apply(match: Match, input: Input, origin: Origin = {}): Promise<Applied> {
  const { session: before, runtime } = match;
  if (!before) return 'over';

  let change: Commit;
  try {
    const whichGame = isTyped(input) ? await runtime.lastPlayed.questionAbout(input, before) : undefined;
    const advanced = advanceSession(before, input, runtime.clock.now());
    if ('rejected' in advanced)
      return advanced.rejected === null ? 'ignored' : { ...advanced, rejected: advanced.rejected };
    if (whichGame) {
      // The game stays as it is. The step is saved all the same, so that a later backfill skips this move.
      const step = { state: before.state, wakeAt: before.wakeAt, cards: [whichGame] };
      change = { ...(await prepare(match, before, input, origin, inPlace(before, step))), playedBy: undefined };
    } else change = await prepare(match, before, input, origin, advanced);
  } catch (error) {
    if (serviceOf(error)) return reportFailure(match, 'Could not save a game', error);
    return afterRulesThrew(match, before, input, origin, error);
  }

  // A game that is loaded on demand has no deadline to move and no token to keep, so showing it again saves nothing.
  if (input.kind === 'resume' && match.isOnDemand) return show(match, change, origin);
  const applied = await commit(match, change, origin);
  // The question is showing whether or not that could be saved. The next move saves it along with itself.
  if (input.kind === 'shown' && hasFailed(applied)) setSession(match, { ...change.session, revision: before.revision });
  return applied;
}

/** Lets the game's feature add to the step's cards, and addresses them. */
async function prepare(
  { runtime }: Match,
  before: Session,
  input: Input,
  origin: Origin,
  advanced: Advanced,
): Promise<Commit> {
  const step = await decorated(advanced.step, before, runtime);
  const session = nextSession(before, input, advanced, runtime.clock.now());
  const move = input.kind === 'move' ? input : undefined;
  const playedBy = move?.player ?? origin.reply?.player;
  const isByTimer = input.kind === 'wake' || input.kind === 'shown';
  return { step, move, isByTimer, playedBy, ...address({ session, step, input, origin }, runtime) };
}

/** Saves a change, and only then shows it. So no player ever sees a move that a crash could take back. */
export async function commit(match: Match, change: Commit, origin: Origin): Promise<Applied> {
  try {
    const result = await match.runtime.persistence.save(change);
    if (result === 'saved') return await afterSave(match, change, origin);
    if (result === 'conflict') return await yieldToOtherProcess(match);
    match.unconfirmed = change;
    return 'unconfirmed';
  } catch (error) {
    return reportFailure(match, 'Could not save a game', error);
  }
}

export async function afterSave(match: Match, change: Commit, origin: Origin): Promise<'done'> {
  const { session, step } = change;
  setSession(match, 'over' in step ? undefined : session);
  if ('over' in step) countFinished(match.runtime.monitor, session.game.kind, step);
  if (!change.acknowledge || (await change.acknowledge())) return show(match, change, origin);
  for (const outgoing of change.outgoing) match.runtime.onDelivery(outgoing, { kind: 'unacknowledged' });
  return 'done';
}

/** Hands the cards to the outbox. The queue does not wait for them to arrive, but the players' deadline does. */
function show(match: Match, { session, step, outgoing, playedBy }: Commit, { reply, isChannelGone }: Origin): 'done' {
  const { outbox, lastPlayed } = match.runtime;
  if (playedBy !== undefined) lastPlayed.note(session, playedBy, 'over' in step);
  if (isChannelGone) outbox.withdraw(session);
  if (step.endsFlash && !outbox.endFlash(session, reply)) reply?.dismiss();
  for (const one of outgoing) {
    if (one.card.delivery.ephemeral && one.reply) void one.reply.show(one.card, 'ephemeral');
    else {
      updateStatus(match, { kind: 'posted', outgoing: one });
      outbox.post(one);
    }
  }
  return 'done';
}

/** Ends a game that nobody has seen, with no card and no result. */
export async function discard(match: Match): Promise<Applied> {
  const { session } = match;
  if (!session) return 'over';
  return endWith(match, session, UNREACHABLE, { isChannelGone: true }, { over: true, cards: [] });
}

/** Rules that have thrown would throw again, and block their channel for good. So the game is ended, unranked. */
async function afterRulesThrew(
  match: Match,
  session: Session,
  input: Input,
  origin: Origin,
  error: unknown,
): Promise<Applied> {
  const { game, channelId } = session;
  match.runtime.monitor.fault('internal', 'A game threw', error, {
    channel: channelId,
    kind: game.kind,
    input: input.kind,
  });
  if (policyOf(game).survivesThrow.includes(input.kind)) return 'gameThrew';
  // The game ends in its own words if it still can.
  if (input.kind !== 'stop' || input.why !== 'broken') return apply(match, { kind: 'stop', why: 'broken' }, origin);
  return endWith(match, session, input, origin, { over: true, cards: [{ lines: [endingLine('broken')] }] });
}

/** Commits an ending that the engine has made, without asking the rules. */
const endWith = async (match: Match, session: Session, input: Input, origin: Origin, ending: Step): Promise<Applied> =>
  commit(match, await prepare(match, session, input, origin, inPlace(session, ending)), origin);

/** A step that leaves the game's position as it is. */
const inPlace = ({ state, rng, seeded, language }: Session, step: Step): Advanced => ({
  step,
  position: { state, rng, seeded, language },
});

/** A message from the history comes without its author's roles, so they are fetched if the rules will look at them. */
async function withRoles({ runtime }: Match, session: Session, move: Move, known?: KnownRoles): Promise<Move> {
  if (move.roles || !session.game.hooks?.needsRoles?.(session.state) || isSmallTalk(session, move, runtime.clock.now()))
    return move;
  const roles = known?.get(move.player) ?? (await runtime.reader.rolesOf(session, move.player));
  known?.set(move.player, roles);
  return { ...move, roles };
}
